package dev.reprise.inference.speech;

import static dev.reprise.inference.speech.Clips.join;
import static dev.reprise.inference.speech.Clips.sample;
import static dev.reprise.inference.speech.Clips.silence;
import static dev.reprise.inference.speech.Clips.welcome;
import static dev.reprise.inference.speech.Clips.withHiss;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.speech.Whisper.Options;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WhisperTest extends WithWhisperBase {
  private static List<Transcription> transcribe(List<float[]> clips) {
    return Clips.transcribe(whisper, clips, Options.DEFAULT);
  }

  private static Transcription transcribe(float[] clip) {
    return transcribe(List.of(clip)).get(0);
  }

  @Test
  void aClipsResultIsTheSameAloneInAnyCompanyAndOnAnyThread() {
    // More clips than rows, of many lengths, so that rows are moved and used again.
    List<float[]> clips =
        IntStream.range(0, 10).mapToObj(i -> sample(i * 2, i * 2 + 2 + i * 7 % 11)).toList();
    CompletableFuture<List<Transcription>> together =
        CompletableFuture.supplyAsync(() -> transcribe(clips));
    List<Transcription> alone = clips.stream().map(WhisperTest::transcribe).toList();

    assertThat(together.join()).isEqualTo(alone).noneMatch(Transcription::noSpeech);
  }

  @Test
  void inventsNothingForSilenceOrNoise() {
    List<float[]> clips =
        List.of(
            new float[0],
            new float[] {0.5f},
            silence(30),
            Clips.mix(silence(1), 0, i -> Double.NaN),
            withHiss(silence(30), 0.05),
            withHiss(silence(5), 0.001),
            Clips.mix(silence(10), 0, i -> 0.3 * Math.sin(i * 0.17)));

    assertThat(transcribe(clips)).containsOnly(new Transcription(null, List.of()));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.003})
  void putsNoWordInSilenceBeforeBetweenOrAfter(double hiss) {
    float[] clip = join(silence(4), welcome(), silence(3), welcome(), silence(20));
    List<Word> words = Clips.words(transcribe(withHiss(clip, hiss)));

    assertThat(words).hasSize(8);
    for (int i = 0; i < words.size(); i++) {
      double from = i < 4 ? 4 : 8.5;
      assertThat(words.get(i).startNs() / 1e9).isGreaterThan(from - 0.1);
      assertThat(words.get(i).endNs() / 1e9).isLessThan(from + 1.6);
    }
    assertThat(words.get(3).endNs() / 1e9).isCloseTo(5.4, within(0.15));
  }

  @Test
  void keepsQuietAndShortSpeech() {
    assertThat(transcribe(List.of(Clips.mix(welcome(), 0.005, i -> 0), sample(0, 0.5))))
        .allSatisfy(result -> assertThat(result.text()).containsIgnoringCase("welcome"))
        .allMatch(result -> "en".equals(result.language()));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 14})
  void keepsRealRepetition(int times) {
    float[] clip =
        join(Collections.nCopies(times, join(welcome(), silence(0.5))).toArray(float[][]::new));

    assertThat(Clips.words(transcribe(clip)))
        .filteredOn(word -> word.text().contains("sland"))
        .hasSize(times);
  }

  @Test
  void spellsAsTheVocabularyDoes() {
    List<float[]> clips = List.of(sample(0, 6.3));
    Options options = new Options("en", List.of("Lighthouse", "the Lighthouse keeper"));

    assertThat(transcribe(clips).get(0).text()).doesNotContain("Lighthouse");
    assertThat(Clips.transcribe(whisper, clips, options).get(0).text()).contains("Lighthouse");
  }

  @Test
  void takesAVocabularyOfAnyLength() {
    Options options = new Options(null, IntStream.range(0, 999).mapToObj(i -> "Kiln" + i).toList());

    assertThat(Clips.transcribe(whisper, List.of(sample(0, 6.3)), options).get(0).text())
        .containsIgnoringCase("the story of the");
  }

  @Test
  void refusesALanguageThatTheModelLacks() {
    assertThat(Stream.of("de", "haw", "yue")).allMatch(Whisper::isLanguage);
    assertThat(Stream.of("", "DE", "german")).noneMatch(Whisper::isLanguage);
    assertThatThrownBy(() -> whisper.transcribe(List.of(), new Options("yue", List.of())))
        .isInstanceOf(RefusedException.class);
  }
}
