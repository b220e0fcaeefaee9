package dev.reprise.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.PictureVector;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Token;
import dev.reprise.core.output.Model;
import dev.reprise.core.plan.Plan;
import dev.reprise.core.plan.Window;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.state.Bodies;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Coverage;
import dev.reprise.core.state.Link;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Part;
import dev.reprise.core.state.PlanRef;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Ref;
import dev.reprise.core.testing.MemoryStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderIndexTest {
  private static final Embedder UNUSED = (model, text) -> Optional.empty();

  @TempDir Path folder;
  private final Map<String, PublishedDocument> documents = new TreeMap<>();
  private FolderIndex index;

  @BeforeEach
  void open() {
    index = new FolderIndex(folder, () -> documents.values().stream());
  }

  /** A document of one passage for each text, with vectors of a generation at the given angles. */
  private void publish(String name, String generation, Map<String, Double> angles) {
    List<Passage> passages = new ArrayList<>();
    new TreeMap<>(angles)
        .forEach((text, angle) -> passages.add(Passage.of(Token.ofText(text, 0), vector(angle))));
    publish(name, generation, Passage.KIND, passages);
  }

  private void publish(String name, String generation, String kind, List<?> values) {
    Bodies bodies = new Bodies(new MemoryStore());
    List<Receipt> receipts = new ArrayList<>();
    for (Object value : values) {
      Span span = new Span(receipts.size(), receipts.size() + 1);
      receipts.add(new Receipt("id", span, 0, "", 1, Json.tree(value), null, null, null));
    }
    Ref plan =
        bodies.write(name, "run/plan", new Plan("plan", List.of(new Window(Span.ALL, List.of()))));
    Link part = Link.to(bodies.write(name, "run/part", new Part(receipts)), receipts);
    Manifest manifest =
        new Manifest(
            name,
            new Source(name, 1, "", ""),
            new Content("content", 1, Timeline.Type.AUDIO, "wav", true, 9, List.of(), plan, null),
            new PlanRef("plan", 1, plan),
            List.of(
                new Manifest.Entry(
                    "meaning",
                    kind,
                    "id",
                    new Model("a/b", generation),
                    true,
                    new Coverage(1, 0, 0, Map.of(), Problems.NONE),
                    List.of(part))),
            List.of());
    documents.put(name, new PublishedDocument(bodies, manifest, 1, Publication.Health.WHOLE));
    index.follow(new Outlet.Change(name, name, 1, State.COMPLETED, null, documents.get(name)));
  }

  private static float[] vector(double angle) {
    return new float[] {(float) Math.cos(angle), (float) Math.sin(angle)};
  }

  private List<String> found(String query, Embedder embedder) {
    return index.search(query, 10, embedder, id -> true).stream().map(Hit::text).toList();
  }

  @Test
  void ranksByWordsAndMeaningTogether() {
    publish(
        "a",
        "g1",
        Map.of(
            "a near thought",
            0.3,
            "near, with the zebra",
            0.4,
            "a far zebra",
            1.5,
            "the far thought",
            1.6));

    assertThat(found("the zebras", (model, text) -> Optional.of(vector(0))))
        .containsExactly("near, with the zebra", "a near thought", "a far zebra");
  }

  @Test
  void picturesAreFoundOnlyByAModelThatEmbedsTextsToo() {
    publish("look", "g1", PictureVector.KIND, List.of(PictureVector.of(vector(0), false)));
    publish(
        "clip",
        "g2",
        PictureVector.KIND,
        List.of(
            PictureVector.of(vector(Math.acos(0.21)), true),
            PictureVector.of(vector(Math.acos(0.32)), true)));
    Embedder clipOnly =
        (model, text) -> {
          assertThat(model).isEqualTo(new Model("a/b", "g2"));
          return Optional.of(vector(0));
        };

    assertThat(index.search("goat", 10, clipOnly, id -> true))
        .map(hit -> hit.name() + " " + hit.startNs())
        .containsExactly("clip 1");
  }

  @Test
  void comparesEachVectorOnlyWithAQueryOfItsOwnGeneration() {
    publish("a", "g1", Map.of("old match", 0.0, "old miss", 3.0));
    publish("b", "g2", Map.of("new miss", 0.0, "new match", 3.0));

    assertThat(
            found(
                "query",
                (model, text) -> Optional.of(vector(model.generation().equals("g1") ? 0 : 3))))
        .containsExactly("old match", "new match");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CAFE|Le café",
        "cafe\u0301|Le café",
        "東京|東京に行く",
        "title:\"(c++ OR *|on c++",
        "to be|to be or not"
      })
  void findsWordsAsPeopleTypeThem(String query, String text) {
    publish("a", "g1", Map.of("Le café", 0.0, "東京に行く", 0.0, "on c++", 0.0, "to be or not", 0.0));

    assertThat(found(query, UNUSED)).containsExactly(text);
  }

  @Test
  void theLongestQueryAndOneWithoutWordsAreAnswered() {
    publish("a", "g1", Map.of("丁", 0.0));

    assertThat(
            found(
                IntStream.range(0, 500)
                    .mapToObj(i -> Character.toString(0x4e00 + i))
                    .collect(Collectors.joining()),
                UNUSED))
        .hasSize(1);
    assertThat(found("?!", UNUSED)).isEmpty();
  }

  @Test
  void aNewRevisionReplacesTheOldAndHiddenDocumentsAreNeverFound() {
    publish("a", "g1", Map.of("first word", 0.0));
    publish("a", "g1", Map.of("second word", 0.0));

    assertThat(found("word", UNUSED)).containsExactly("second word");
    assertThat(index.search("word", 10, UNUSED, id -> false)).isEmpty();
  }

  @Test
  void anIndexWithAnyFileDamagedOrMissingIsBuiltAgain() throws IOException {
    publish("a", "g1", Map.of("one word", 0.0));
    publish("b", "g1", Map.of("two words", 0.0));
    for (String part : List.of(".cfs", ".si", "segments")) {
      for (boolean delete : List.of(false, true)) {
        Path file;
        try (Stream<Path> files = Files.walk(folder)) {
          file =
              files
                  .filter(path -> path.getFileName().toString().contains(part))
                  .findFirst()
                  .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2]++;
        Files.write(file, bytes);
        if (delete) {
          Files.delete(file);
        }

        assertThat(index.verify()).as("%s, deleted: %s", part, delete).isFalse();
        assertThat(index.verify()).isTrue();
        assertThat(found("word", UNUSED)).containsExactly("one word", "two words");
      }
    }
  }

  @Test
  void nothingOfADiscardedDocumentStaysInTheFiles() throws IOException {
    IntStream.range(0, 30).forEach(i -> publish("document-" + i, "g1", Map.of("word " + i, 0.0)));
    publish("secret", "g1", Map.of("xylophone", 0.0));
    IntStream.range(30, 60).forEach(i -> publish("document-" + i, "g1", Map.of("word " + i, 0.0)));
    index.follow(new Outlet.Change("secret", "secret", 2, State.DISCARDED, null, null));
    index.expunge();

    try (Directory directory = FSDirectory.open(folder.resolve("format-1"));
        DirectoryReader reader = DirectoryReader.open(directory)) {
      assertThat(reader.maxDoc()).isEqualTo(60);
      assertThat(reader.docFreq(new Term(Entries.DOCUMENT, "secret"))).isZero();
    }
  }

  @Test
  void alteredWordsAreNeverShown() throws IOException {
    publish("a", "g1", Map.of("it costs XQ pounds", 0.0));
    try (Stream<Path> files = Files.walk(folder)) {
      Path segment =
          files.filter(file -> file.toString().endsWith(".cfs")).findFirst().orElseThrow();
      String bytes = Files.readString(segment, StandardCharsets.ISO_8859_1);
      assertThat(bytes).contains("XQ");
      Files.writeString(segment, bytes.replace("XQ", "YQ"), StandardCharsets.ISO_8859_1);
    }

    assertThat(found("pounds", UNUSED)).containsExactly("it costs XQ pounds");
  }
}
