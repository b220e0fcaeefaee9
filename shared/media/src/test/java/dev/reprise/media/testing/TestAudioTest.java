package dev.reprise.media.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.MediaReader;
import dev.reprise.core.testing.TestFiles;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestAudioTest {
  @Test
  void theSampleSurvivesARoundTripThroughWav(@TempDir Path folder) {
    float[] sample = TestAudio.decode(TestFiles.sample());
    float[] again = TestAudio.decode(TestAudio.writeWav(folder.resolve("copy.wav"), sample));

    assertThat(sample.length).isGreaterThan(MediaReader.Decoder.SAMPLE_RATE);
    // The sample peaks just above full scale, where the WAV clips.
    assertThat(again).hasSameSizeAs(sample);
    assertThat(IntStream.range(0, sample.length).filter(i -> Math.abs(again[i] - sample[i]) > 1e-3))
        .isEmpty();
  }
}
