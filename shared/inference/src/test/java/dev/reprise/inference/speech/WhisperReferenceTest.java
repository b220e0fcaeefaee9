package dev.reprise.inference.speech;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Json;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.testing.Models;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built graphs against {@code transformers}, on the sample's first 29 seconds. */
class WhisperReferenceTest {
  private static final String MODELS = "openai/whisper-";

  record WordStart(String text, double startSeconds) {}

  record Reference(List<Integer> tokens, List<Float> odds, List<WordStart> words) {}

  @ParameterizedTest
  @ValueSource(strings = {"tiny", "base", "small"})
  void givesEachTokenTheSameProbability(String size) throws IOException {
    Reference reference = Models.reference(MODELS + size, Reference.class);
    PreparedModel model = Models.prepare(MODELS + size);
    WhisperSettings settings = Json.read(model.read(WhisperSettings.FILE), WhisperSettings.class);
    List<Double> errors = new ArrayList<>();
    try (Session encoder = Session.open(model, EncoderGraph.NAME);
        Session decoder = Session.open(model, DecoderGraph.NAME)) {
      Batch batch = new Batch(settings, encoder, decoder);
      batch.reset(settings.maxTokens());
      batch.encode(0, Clips.sample(0, 29));
      for (int position = 0; position < reference.odds().size(); position++) {
        batch.feed(0, reference.tokens().get(position), position);
        Prediction prediction = batch.step(1).get(0);
        int next = reference.tokens().get(position + 1);
        double expected = reference.odds().get(position);
        boolean isText = next < settings.endOfText();
        errors.add(
            Math.abs(expected - (isText ? prediction.bestTextOdds() : prediction.odds(next))));
        if (isText && expected > 0.6) {
          assertThat(prediction.bestText()).isEqualTo(next);
        }
      }
    }

    assertThat(errors).hasSizeGreaterThan(100).allMatch(error -> error < 0.25);
    assertThat(errors.stream().mapToDouble(error -> error).average().orElseThrow())
        .isLessThan(0.015);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiny", "base", "small"})
  void startsTheSameWordsAtTheSameTimes(String size) throws IOException {
    List<WordStart> expected = Models.reference(MODELS + size, Reference.class).words();
    try (Whisper whisper = Whisper.open(Models.prepare(MODELS + size))) {
      List<Word> words =
          Clips.words(
              whisper.transcribe(List.of(Clips.sample(0, 29)), Whisper.Options.DEFAULT).get(0));

      long matched =
          expected.stream()
              .filter(start -> words.stream().anyMatch(w -> matches(w, start)))
              .count();
      assertThat(matched).isGreaterThan(expected.size() * 85L / 100);
    }
  }

  private static boolean matches(Word word, WordStart start) {
    return word.text().regionMatches(true, 0, start.text(), 0, start.text().length())
        && Math.abs(word.startNs() / 1e9 - start.startSeconds()) < 0.15;
  }
}
