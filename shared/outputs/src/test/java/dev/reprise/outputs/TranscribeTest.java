package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.output.Model;
import dev.reprise.core.recipe.Settings;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.inference.speech.Whisper;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranscribeTest {
  private static Object identity(String language) {
    Runners<Whisper> none =
        new Runners<>(
            model -> {
              throw new AssertionError("loaded " + model);
            },
            Whisper::close);
    return new Transcribe(none)
        .producer(
            Settings.of(ToyKinds.recipe("{language: \"" + language + "\"}").tree()),
            new Model("a/b", "g"))
        .identity();
  }

  @ParameterizedTest
  @CsvSource({
    "de,de",
    "de-DE,de",
    "German,de",
    "nb_NO,no",
    "Norwegian,no",
    "jv,jw",
    "Javanese,jw",
    "Filipino,tl",
    "Hawaiian,haw",
    "Auto,"
  })
  void aLanguageMayBeTypedAsPeopleKnowIt(String typed, String code) {
    assertThat(identity(typed)).isEqualTo(Arrays.asList(code, List.of()));
  }

  @Test
  void anUnknownLanguageIsRefused() {
    assertThatThrownBy(() -> identity("Zulu")).hasMessageContaining("Whisper knows no \"zulu\"");
  }
}
