package dev.reprise.inference.speech;

import static dev.reprise.inference.speech.Clips.join;
import static dev.reprise.inference.speech.Clips.outside;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.testing.TestFiles;
import dev.reprise.inference.speech.Whisper.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings of people, music and noise. */
class RealSpeechTest extends WithWhisperBase {
  private static List<String> files(String folder) throws IOException {
    try (Stream<Path> files = Files.list(TestFiles.outside(folder))) {
      return files
          .map(file -> folder + "/" + file.getFileName())
          .filter(name -> name.matches(".*\\.(ogg|wav)"))
          .sorted()
          .toList();
    }
  }

  /** On two threads. */
  private static List<Transcription> transcribe(List<float[]> clips, Options options) {
    int half = clips.size() / 2;
    return Stream.of(clips.subList(0, half), clips.subList(half, clips.size()))
        .parallel()
        .flatMap(page -> Clips.transcribe(whisper, page, options).stream())
        .toList();
  }

  private static List<Transcription> transcribeFolder(String folder) throws IOException {
    return transcribe(
        files(folder).stream().flatMap(name -> Clips.windows(outside(name)).stream()).toList(),
        Options.DEFAULT);
  }

  private static Transcription transcribe(float[]... parts) {
    return transcribe(List.of(join(parts)), Options.DEFAULT).get(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"esc10", "music"})
  void inventsNothingForNoiseOrMusic(String folder) throws IOException {
    assertThat(transcribeFolder(folder)).extracting(Transcription::text).containsOnly("");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ami-es2004a", "pyannote"})
  void hearsEveryWindowOfAMeeting(String folder) throws IOException {
    List<Transcription> heard =
        transcribeFolder(folder).stream().filter(result -> !result.noSpeech()).toList();

    assertThat(heard)
        .hasSize(folder.equals("pyannote") ? 5 : 4)
        .allMatch(result -> "en".equals(result.language()));
  }

  @Test
  void findsTheLanguageOfEachClip() throws IOException {
    List<String> languages =
        files("fleurs").stream()
            .map(name -> name.substring("fleurs/fleurs-".length()).substring(0, 2))
            .toList();

    assertThat(transcribeFolder("fleurs"))
        .allMatch(result -> Clips.words(result).size() >= 8)
        .noneMatch(result -> result.text().contains("\uFFFD"))
        .extracting(Transcription::language)
        .isEqualTo(languages);
  }

  @Test
  void aFixedLanguageKeepsSpeechAndStillRejectsNoise() {
    List<float[]> clips =
        List.of(outside("fleurs/fleurs-de-001.ogg"), outside("esc10/1-17367-A.ogg"));
    List<Transcription> results = transcribe(clips, new Options("de", List.of()));

    assertThat(results.get(0).text()).contains("Wasser");
    assertThat(results.get(1).noSpeech()).isTrue();
  }

  @Test
  void writesEachLanguageOfAMixedClipUntranslated() {
    Transcription result =
        transcribe(outside("fleurs/fleurs_ja_1837_clip4.wav"), outside("ljspeech/LJ001-0001.flac"));

    assertThat(result.text()).contains("復興").containsIgnoringCase("printing, in the only sense");
  }

  @Test
  void keepsTheFirstWordOfASentenceThatTheClipCutsOff() {
    float[] sentence = outside("ljspeech/LJ001-0001.flac");
    float[] clip =
        Arrays.copyOf(join(sentence, sentence, sentence, sentence), 297 * Clips.RATE / 10);

    assertThat(Clips.words(transcribe(clip)))
        .filteredOn(word -> word.text().contains("rinting"))
        .hasSize(4);
  }

  @Test
  void putsNoWordInTheMusicAroundSpeech() {
    float[] music = Arrays.copyOf(outside("music/vibe-ace.ogg"), 10 * Clips.RATE);
    List<Word> words = Clips.words(transcribe(music, outside("ljspeech/LJ001-0001.flac"), music));

    assertThat(words)
        .hasSizeBetween(26, 28)
        .allMatch(word -> word.startNs() > 9.5e9 && word.endNs() < 20.2e9);
  }
}
