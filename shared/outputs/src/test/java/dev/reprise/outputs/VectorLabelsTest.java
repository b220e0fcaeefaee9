package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.Token;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.recipe.Settings;
import dev.reprise.core.testing.ToyKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VectorLabelsTest {
  private final List<String> embedded = new ArrayList<>();

  /** A prompt is its own angle in degrees. */
  private final VectorLabels kind =
      new VectorLabels(
          (model, prompt) -> {
            embedded.add(model.generation() + " " + prompt);
            double angle = Math.toRadians(Double.parseDouble(prompt));
            return new float[] {(float) Math.cos(angle), (float) Math.sin(angle)};
          });

  private List<String> labels(String generation, String settings) {
    Producer producer =
        kind.producer(
            Settings.of(ToyKinds.recipe("{from: meaning, " + settings + "}").tree()),
            new Model("a/b", generation));
    Input passage =
        new Input(
            Passage.KIND,
            Span.ALL,
            Json.tree(Passage.of(Token.ofText("words", 0), new float[] {1, 0})));
    Outcome outcome =
        producer.produce(List.of(new Piece(Span.ALL, 0, List.of(passage), "")), null).get(0);
    return Json.tree(((Outcome.Value) outcome).value()).findValuesAsText("label");
  }

  @Test
  void ranksByScoreAndTiesByTheRecipesOrder() {
    assertThat(labels("g", "labels: {far: 80, zebra: 30, near: 5, apple: -30}"))
        .containsExactly("near", "zebra", "apple");
    assertThat(labels("g", "labels: [80, 70, 5], top_k: 9, min_score: 0.3"))
        .containsExactly("5", "70");
  }

  @Test
  void promptsAreEmbeddedOnceForEachGenerationWithinABound() {
    labels("g1", "labels: [1, 2]");
    labels("g1", "labels: [2, 3]");
    labels("g2", "labels: [2]");
    assertThat(embedded).containsExactly("g1 1", "g1 2", "g1 3", "g2 2");

    String thousand = "labels: " + IntStream.range(0, 1000).boxed().toList();
    IntStream.range(0, 5).forEach(other -> labels("other" + other, thousand));
    labels("g1", "labels: [1]");
    assertThat(embedded).last().isEqualTo("g1 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "labels: [a, A]|twice",
        "labels: {a: 1, A: 2}|twice",
        "top_k: 2|from 1 to 1000",
        "labels: {a: ''}|a prompt",
        "labels: [a], top_k: 1.5|whole",
        "labels: [a], min_score: 50%|-1 to 1"
      })
  void wrongSettingsAreRefused(String settings, String cause) {
    assertThatThrownBy(() -> labels("g", settings))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(cause);
  }
}
