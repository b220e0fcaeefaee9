package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Speech;
import dev.reprise.core.port.MediaReader;
import dev.reprise.media.FfmpegReader;
import dev.reprise.media.testing.TestAudio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuessesTest {
  private static final long MS = Times.MILLISECOND_NS;

  @ParameterizedTest
  @CsvSource({
    "2000, 1950, 0.7, 1",
    // Said twice, timed late, and the last of the recording:
    "2000, 1800, 0.7, 2",
    "2000, 1950, 0.95, 2",
    "3000, 2950, 0.7, 2"
  })
  void onlyADoubtfulWordThatHadNoTimeIsLeftToTheNextWindow(
      long endMs, long startMs, double confidence, int kept, @TempDir Path folder)
      throws IOException {
    float[] sound = new float[3 * MediaReader.Decoder.SAMPLE_RATE];
    Arrays.fill(sound, 0.1f);
    byte[] wav = Files.readAllBytes(TestAudio.writeWav(folder.resolve("sound.wav"), sound));
    List<Speech.Word> words =
        List.of(
            new Speech.Word(" the", 1500 * MS, 1700 * MS, 1),
            new Speech.Word(" the", startMs * MS, endMs * MS, confidence));

    try (DecodedMedia media = new DecodedMedia(new FfmpegReader(), wav)) {
      assertThat(Guesses.without(List.of(new Speech.Phrase(words)), new Span(0, endMs * MS), media))
          .containsExactly(new Speech.Phrase(words.subList(0, kept)));
    }
  }
}
