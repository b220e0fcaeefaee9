package dev.reprise.outputs;

import static dev.reprise.outputs.Rounding.rounded;

import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Seen.Label;
import dev.reprise.core.recipe.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Which of a classifier's labels are kept. */
record Ranking(int topK, double minScore) {
  static final String TOP_K = "top_k";
  static final String MIN_SCORE = "min_score";

  static Ranking of(Settings settings) {
    return new Ranking(
        settings.wholeNumber(TOP_K, 5, 1, 1000), settings.number(MIN_SCORE, 0.05, 0, 1));
  }

  /** Best first, and equal scores by their labels. */
  Seen.Labels apply(List<String> labels, float[] scores) {
    return new Seen.Labels(
        IntStream.range(0, labels.size())
            .mapToObj(i -> new Label(labels.get(i), rounded(scores[i])))
            .filter(label -> label.score() >= minScore)
            .sorted(Comparator.comparingDouble(Label::score).reversed().thenComparing(Label::label))
            .limit(topK)
            .toList());
  }
}
