package dev.reprise.media.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.port.MediaReader;
import dev.reprise.core.testing.TestFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestAudioTest {
  @Test
  void theSampleSurvivesARoundTripThroughWav(@TempDir Path folder) {
    float[] sample = TestAudio.decode(TestFiles.sample());
    float[] again = TestAudio.decode(TestAudio.writeWav(folder.resolve("copy.wav"), sample));

    assertThat(sample.length).isGreaterThan(MediaReader.Decoder.SAMPLE_RATE);
    // The sample peaks just above full scale, where the WAV clips.
    assertThat(again).containsExactly(sample, within(1e-3f));
  }
}
