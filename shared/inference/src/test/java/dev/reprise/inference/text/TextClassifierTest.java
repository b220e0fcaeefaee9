package dev.reprise.inference.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.testing.Models;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextClassifierTest {
  private static final String NAMES = "dslim/bert-base-NER";
  private static final String MOOD = "distilbert/distilbert-base-uncased-finetuned-sst-2-english";

  record Name(String text, String label, double score) {}

  record Names(List<String> texts, List<List<Name>> names) {}

  record Odds(List<String> texts, List<String> labels, List<float[]> odds) {}

  @Test
  void findsTheNamesThatTransformersFinds() throws IOException {
    Names reference = Models.reference(NAMES, Names.class);
    try (TextClassifier tagger =
        TextClassifier.open(Models.prepare(NAMES), ClassifierArchitecture.OF_TOKENS)) {
      for (int i = 0; i < reference.texts().size(); i++) {
        String text = reference.texts().get(i);
        List<Name> found =
            tagger.names(text).stream()
                .map(
                    one ->
                        new Name(text.substring(one.start(), one.end()), one.label(), one.score()))
                .toList();
        assertThat(found)
            .usingRecursiveComparison()
            .withEqualsForType((a, b) -> Math.abs(a - b) < 0.05, Double.class)
            .isEqualTo(reference.names().get(i));
      }
      for (String odd :
          List.of("", " ", "\0", "half \ud83d a pair in Oslo", "Oslo, ".repeat(400))) {
        assertThat(tagger.names(odd))
            .allSatisfy(
                name -> assertThat(odd.substring(name.start(), name.end())).contains("Oslo"));
      }
    }
  }

  @Test
  void givesTheOddsThatTransformersGives() throws IOException {
    Odds reference = Models.reference(MOOD, Odds.class);
    PreparedModel model = Models.prepare(MOOD);
    try (TextClassifier judge = TextClassifier.open(model, ClassifierArchitecture.OF_TEXTS)) {
      assertThat(judge.labels()).isEqualTo(reference.labels());
      for (int i = 0; i < reference.texts().size(); i++) {
        // Eight-bit weights move the odds most where the model is undecided.
        float[] odds = reference.odds().get(i);
        float leeway = 0.002f + 0.3f * odds[0] * odds[1];
        assertThat(judge.classify(reference.texts().get(i))).containsExactly(odds, within(leeway));
      }
    }
    assertThatThrownBy(() -> TextClassifier.open(model, ClassifierArchitecture.OF_TOKENS))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("needs a token-classification model");
  }
}
