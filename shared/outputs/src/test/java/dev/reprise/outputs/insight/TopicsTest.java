package dev.reprise.outputs.insight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.insight.Chapters;
import dev.reprise.core.insight.Place;
import dev.reprise.core.insight.Quote;
import dev.reprise.core.insight.Summary;
import dev.reprise.core.output.Input;
import dev.reprise.core.testing.Talks;
import dev.reprise.inference.DownloadListener;
import dev.reprise.inference.ModelStore;
import dev.reprise.inference.text.TextEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Summaries, chapters and novelty, on the default model's vectors. */
class TopicsTest {
  private static final Scribes NONE = new Scribes(Map.of());
  private static TextEncoder encoder;

  @BeforeAll
  static void open() {
    ModelStore store = ModelStore.fromEnvironment(System.getenv(), DownloadListener.NONE);
    String name = "sentence-transformers/all-MiniLM-L6-v2";
    encoder = TextEncoder.open(store.prepare(name, store.generation(name)));
  }

  @AfterAll
  static void close() {
    encoder.close();
  }

  private static List<Input> recording(List<String> talks) {
    return Pieces.withVectors(
        Pieces.spoken(String.join("", talks)), text -> encoder.embed(List.of(text)).get(0));
  }

  private static List<Chapters.Chapter> chapters(List<Input> inputs) {
    return Pieces.told(ChapterList.kind(NONE), Chapters.class, inputs).chapters();
  }

  @Test
  void chaptersBeginWhereUnrelatedTalksAreJoined() {
    List<Chapters.Chapter> chapters = chapters(recording(Talks.ALL));
    assertThat(chapters).hasSize(3);
    long start = 0;
    for (int i = 0; i < 3; i++) {
      String talk = Talks.ALL.get(i);
      long end = start + Pieces.spoken(talk).span().length();
      assertThat(chapters.get(i).place().span()).isEqualTo(new Span(start, end));
      assertThat(talk).contains(chapters.get(i).title().replace("…", ""));
      start = end;
    }
    assertThat(chapters.get(0).keywords()).contains("dough", "flour");
  }

  @Test
  void oneTalkIsOneChapter() {
    assertThat(Talks.ALL)
        .allSatisfy(talk -> assertThat(chapters(recording(List.of(talk)))).hasSize(1));
  }

  @Test
  void theSummaryHasASentenceOfEachTalk() {
    Summary summary = Pieces.told(Summaries.kind(NONE), Summary.class, recording(Talks.ALL));
    assertThat(summary.sentences())
        .hasSize(4)
        .allMatch(quote -> summary.text().contains(quote.text()));
    assertThat(Talks.ALL)
        .allMatch(
            talk -> summary.sentences().stream().anyMatch(quote -> talk.contains(quote.text())));
  }

  @Test
  void theOddStretchStandsOut() {
    List<String> talks = List.of(Talks.BREAD.repeat(3), Talks.PLANETS, Talks.BREAD.repeat(3));
    Novelty.Value novelty = Pieces.told(Novelty.KIND, Novelty.Value.class, recording(talks));
    assertThat(novelty.standingOut())
        .isNotEmpty()
        .allMatch(moment -> moment.text().matches(".*(planet|moons|probe).*"));
  }

  /** A line a second, each some noise around the direction of its topic and one that all share. */
  private static List<Script.Line> lines(int count, int perTopic, float topical, float shared) {
    List<Script.Line> lines = new ArrayList<>();
    Random random = new Random(1);
    for (int i = 0; i < count; i++) {
      float[] vector = new float[100];
      IntStream.range(0, vector.length)
          .forEach(j -> vector[j] = (float) random.nextGaussian() * 0.1f);
      vector[0] += shared;
      vector[1 + i / perTopic] += topical;
      Quote quote = new Quote(Place.of(Pieces.seconds(i, i + 1), false), "x");
      lines.add(new Script.Line(quote, List.of(), 1, 0, Sums.unit(vector)));
    }
    return lines;
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 0.5f, 3})
  void howAlikeAModelFindsAllTextsNeitherMakesCutsNorHidesThem(float shared) {
    assertThat(Topics.of(lines(1500, 1500, 0, shared), 0, 40)).hasSize(1);
    assertThat(Topics.of(lines(120, 30, 0.7f, shared), 0, 40))
        .map(List::size)
        .containsExactly(30, 30, 30, 30);
  }

  @Test
  void aLongRecordingIsCutAtTheVerySentenceAndNeverTooOften() {
    List<Script.Line> lines = lines(3000, 333, 1, 0);

    assertThat(Topics.of(lines.subList(0, 2997), 0, 40))
        .hasSize(9)
        .allMatch(part -> part.size() == 333);
    assertThat(Topics.of(lines, 0, 4).size()).isBetween(1, 4);
    assertThat(Topics.of(lines, 500 * Times.SECOND_NS, 40)).allMatch(part -> part.size() >= 500);
  }

  @Property(seed = "1", tries = 60)
  void chaptersCoverAnyWordsWithoutGaps(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> words =
        List.of("Yes.", "goat", "灯台は", "🐐", "…", "lamp,", "Oslo!", "'", "x".repeat(500), "title:");
    Input said =
        Pieces.spoken(
            "a "
                + random
                    .ints(random.nextInt(400), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" ")));
    long start = 0;
    for (Chapters.Chapter chapter : chapters(List.of(said))) {
      assertThat(chapter.place().startNs()).isEqualTo(start);
      assertThat(chapter.title()).isNotBlank();
      start = chapter.place().endNs();
    }
    assertThat(start).isEqualTo(said.span().end());
  }
}
