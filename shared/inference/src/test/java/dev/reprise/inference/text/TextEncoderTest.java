package dev.reprise.inference.text;

import static dev.reprise.inference.testing.Models.dot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.testing.Models;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextEncoderTest {
  private static final String ENGLISH = "sentence-transformers/all-MiniLM-L6-v2";

  private static TextEncoder encoder;

  record Reference(List<String> texts, List<float[]> vectors) {}

  @BeforeAll
  static void open() {
    encoder = TextEncoder.open(Models.prepare(ENGLISH));
  }

  @AfterAll
  static void close() {
    encoder.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {ENGLISH, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"})
  void agreesWithTransformers(String name) throws IOException {
    Reference reference = Models.reference(name, Reference.class);
    PreparedModel model = Models.prepare(name);
    try (TextEncoder tested = TextEncoder.open(model)) {
      List<float[]> vectors = tested.embed(reference.texts());

      assertThat(vectors).hasSameSizeAs(reference.vectors());
      for (int i = 0; i < vectors.size(); i++) {
        assertThat(vectors.get(i)).hasSize(TextEncoder.Settings.of(model).dimensions());
        assertThat(dot(vectors.get(i), reference.vectors().get(i))).isGreaterThan(0.995);
      }
    }
  }

  @Test
  void aVectorDoesNotDependOnItsCompanions() {
    float[] alone = encoder.embed(List.of("three goats")).get(0);

    assertThat(encoder.embed(List.of("a storm ".repeat(60), "three goats")).get(1))
        .isEqualTo(alone);
  }

  @Test
  void anyTextGivesAUnitVector() {
    List<String> texts = List.of("", " ", "\0", "half \ud83d a pair", "lamp ".repeat(5000));

    assertThat(encoder.embed(texts))
        .hasSameSizeAs(texts)
        .allSatisfy(vector -> assertThat(dot(vector, vector)).isCloseTo(1, within(1e-4)));
  }

  @Test
  void readsUpToTheModelsOwnLimitAndNotTheTokenizers() {
    String start = "lamp ".repeat(200);
    List<float[]> vectors = encoder.embed(List.of(start + "goat", start + "ferry"));

    assertThat(vectors.get(0)).isNotEqualTo(vectors.get(1));
  }
}
