package dev.reprise.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Json;
import dev.reprise.core.LaneId;
import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.export.Format;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens a library as it was stored in each released format. A frozen file is never edited. To
 * freeze a new format, give its file's path in the system property {@code freeze}.
 */
class FrozenFormatTest {
  private static final byte[] WHOLE = ToyMedia.recording(2, 1);
  private static final byte[] HALF = ToyMedia.recording(6, 2);
  private static final byte[] GAPS = ToyMedia.recording(2, 3);
  private static final String TEXT = "Größe, 語 and all.\n";

  private final World world = new World();

  private record Frozen(List<Catalog.Put> rows, Map<String, String> objects) {}

  private void putFiles() {
    world.files.put("whole", WHOLE);
    world.files.put("half", HALF);
    world.files.put("gaps", GAPS);
    world.files.put("text", TEXT.getBytes(UTF_8));
  }

  /** Something of every kind of row and body. */
  private Frozen freeze() {
    putFiles();
    world.dailyCap = Duration.ofDays(1);
    world.rewire(world.store, world.catalog);
    world.engine.operator().setRecipe(ToyKinds.recipe(ToyKinds.RECIPE));
    world.engine.operator().pin(world.add("whole", Request.DEFAULT));
    world.add("text", Request.DEFAULT);
    world.kinds.onAsk =
        ask -> {
          if (ask.span().start() > 0) {
            throw new BadInputException("cannot hear");
          }
        };
    world.add("gaps", Request.DEFAULT);
    world.dieAtAsk(3);
    world.add("half", Request.DEFAULT);
    Map<String, Catalog.Listing> listings =
        world
            .engine
            .reader()
            .listings()
            .collect(Collectors.toMap(Catalog.Listing::document, listing -> listing));
    Map<String, String> objects = new TreeMap<>();
    world.store.objects.forEach(
        (key, bytes) -> objects.put(key, Base64.getEncoder().encodeToString(bytes)));
    return new Frozen(
        world.catalog.partitions.values().stream()
            .flatMap(rows -> rows.values().stream())
            .map(
                row ->
                    new Catalog.Put(
                        row,
                        row.key().name().equals("document")
                            ? listings.get(row.key().partition())
                            : null,
                        null))
            .toList(),
        objects);
  }

  private void checkOpens(Frozen frozen) throws IOException {
    putFiles();
    world.skippedMs = Duration.ofMinutes(20).toMillis();
    world.random.setSeed(2);
    frozen.rows().forEach(row -> world.catalog.commit(List.of(row)));
    frozen
        .objects()
        .forEach((key, bytes) -> world.store.putIfAbsent(key, Base64.getDecoder().decode(bytes)));

    assertThat(world.engine.reader().listings())
        .hasSize(4)
        .allMatch(listing -> world.engine.reader().verify(listing.document()).isEmpty());
    assertThat(world.results(Document.idOf("whole"))).isEqualTo(World.undisturbed(WHOLE));
    assertThat(
            world
                .engine
                .reader()
                .open(world.document(Document.idOf("whole")).pins().get(0))
                .spoken(Span.ALL))
        .hasSize(2);
    assertThat(world.status(Document.idOf("gaps")).errors())
        .containsExactly("speech at 0:30: cannot hear");
    assertThat(Format.TXT.text(world.open(Document.idOf("text")), Span.ALL)).isEqualTo(TEXT);

    world.auditAfterGrace(2);
    world.add("whole", Request.DEFAULT);
    assertThat(world.results(Document.idOf("half"))).isEqualTo(World.undisturbed(HALF));
    assertThat(world.kinds.asks)
        .as("what the interrupted run had left, and no more")
        .hasSize(4 + 6);
  }

  @ParameterizedTest
  @ValueSource(ints = 1)
  void aLibraryInAReleasedFormatOpensAndResumes(int format) throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/library-format-" + format + ".json")) {
      checkOpens(Json.read(in.readAllBytes(), Frozen.class));
    }
  }

  @Test
  void soDoesOneInTodaysFormat() throws IOException {
    Frozen frozen = new FrozenFormatTest().freeze();
    if (System.getProperty("freeze") != null) {
      Json.MAPPER
          .writerWithDefaultPrettyPrinter()
          .writeValue(new File(System.getProperty("freeze")), frozen);
    }

    checkOpens(frozen);
  }

  @Test
  void aNewerFormatIsRefusedRatherThanMisread() {
    assertThatThrownBy(() -> Versioned.read("{\"format\":2,\"value\":{}}", Lane.class))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("Upgrade");
  }

  @Property(seed = "1", tries = 300)
  void aMangledRowIsReadOrRefused(@ForAll long seed) {
    Random random = new Random(seed);
    Lane lane =
        new Lane(
            new LaneId("run", 2, 0),
            "content",
            List.of("id"),
            0,
            4,
            1,
            null,
            Suspicion.NONE,
            List.of(new Link(new Ref("key"), Span.ALL)),
            Tally.ZERO);
    StringBuilder row = new StringBuilder(Versioned.write(lane));
    assertThat(Versioned.read(row.toString(), Lane.class)).isEqualTo(lane);
    row.setCharAt(random.nextInt(row.length()), "{}[]\",:9-x".charAt(random.nextInt(10)));
    row.setLength(random.nextBoolean() ? row.length() : random.nextInt(row.length()));
    try {
      assertThat(Versioned.read(row.toString(), Lane.class)).isNotNull();
    } catch (OutageException | RefusedException e) {
      assertThat(e.getMessage().lines()).hasSize(1);
    }
  }
}
