package dev.reprise.outputs.insight;

import static dev.reprise.outputs.Rounding.rounded;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.PictureVector;
import dev.reprise.core.insight.Absent;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Place;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Piece;
import dev.reprise.core.text.TextKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code novelty} insight: how unlike the rest each stretch of words, and each shot, is. */
final class Novelty {
  static final Kind KIND =
      WholeInsight.of(
          Insight.NOVELTY, Novelty::tell, Passage.KIND, PictureVector.KIND, TextKind.NAME);

  /** Of two, each is as unlike the other. */
  private static final int LEAST = 3;

  private static final int MOST_STANDING_OUT = 10;
  private static final double STANDING_OUT = 1.5;
  private static final int TEXT_CHARS = 200;

  /**
   * One stretch or shot.
   *
   * @param score one less its cosine to the sum of the others
   * @param deviations how many standard deviations that lies above the mean
   */
  record Moment(
      @JsonUnwrapped Place place, double score, double deviations, @Nullable String text) {}

  /** {@code standingOut} holds the most unusual of the other two. Only words have a text. */
  record Value(List<Moment> standingOut, List<Moment> words, List<Moment> pictures) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Item(Place place, float[] vector, @Nullable String text) {}

  private Novelty() {}

  private static Object tell(Piece whole) {
    List<Moment> words = scored(stretches(whole));
    List<Moment> pictures =
        scored(
            WholeInsight.read(whole, PictureVector.KIND, PictureVector.class).stream()
                .map(
                    shot ->
                        new Item(
                            Place.of(shot.getKey(), /* inText= */ false),
                            shot.getValue().floats(),
                            null))
                .toList());
    if (words.isEmpty() && pictures.isEmpty()) {
      return new Absent(
          "it compares three or more half minutes or shots, and this document has fewer");
    }
    return new Value(
        Stream.concat(words.stream(), pictures.stream())
            .filter(moment -> moment.deviations() >= STANDING_OUT)
            .sorted(Comparator.comparingDouble(Moment::deviations).reversed())
            .limit(MOST_STANDING_OUT)
            .toList(),
        words.stream()
            .map(moment -> new Moment(moment.place(), moment.score(), moment.deviations(), null))
            .toList(),
        pictures);
  }

  private static List<Item> stretches(Piece whole) {
    boolean inText = whole.inputs().stream().anyMatch(input -> input.kind().equals(TextKind.NAME));
    Map<Long, List<Map.Entry<Span, Passage>>> stretches =
        WholeInsight.read(whole, Passage.KIND, Passage.class).stream()
            .filter(passage -> inText || !passage.getValue().spans().isEmpty())
            .collect(
                Collectors.groupingBy(
                    passage -> passage.getKey().start() / Wording.stretch(inText),
                    TreeMap::new,
                    Collectors.toList()));
    List<Item> items = new ArrayList<>();
    for (List<Map.Entry<Span, Passage>> passages : stretches.values()) {
      float[] sum = new float[passages.get(0).getValue().floats().length];
      passages.forEach(
          passage ->
              Sums.add(sum, passage.getValue().floats(), passage.getValue().text().length()));
      String text =
          passages.stream()
              .map(passage -> passage.getValue().text())
              .collect(Collectors.joining(" "));
      Span span = passages.stream().map(Map.Entry::getKey).reduce(Span::union).orElseThrow();
      items.add(
          new Item(Place.of(span, inText), Sums.unit(sum), Wording.clipped(text, TEXT_CHARS)));
    }
    return items;
  }

  private static List<Moment> scored(List<Item> items) {
    if (items.size() < LEAST) {
      return List.of();
    }
    float[] all = new float[items.get(0).vector().length];
    items.forEach(item -> Sums.add(all, item.vector(), 1));
    double[] scores = new double[items.size()];
    for (int i = 0; i < scores.length; i++) {
      float[] others = all.clone();
      Sums.add(others, items.get(i).vector(), -1);
      scores[i] = rounded(1 - Sums.dot(Sums.unit(others), items.get(i).vector()));
    }
    double mean = DoubleStream.of(scores).average().orElseThrow();
    // The floor keeps the noise of an unchanging picture from standing out.
    double deviation =
        Math.max(
            0.02,
            Math.sqrt(
                DoubleStream.of(scores)
                    .map(score -> Math.pow(score - mean, 2))
                    .average()
                    .orElseThrow()));
    return IntStream.range(0, scores.length)
        .mapToObj(
            i ->
                new Moment(
                    items.get(i).place(),
                    scores[i],
                    rounded((scores[i] - mean) / deviation),
                    items.get(i).text()))
        .toList();
  }
}
