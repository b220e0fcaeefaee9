package dev.reprise.inference.speech;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.testing.TestFiles;
import dev.reprise.media.testing.TestAudio;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sound to transcribe, and what every transcription must be like. */
final class Clips {
  static final int RATE = 16_000;

  private static final float[] SAMPLE = TestAudio.decode(TestFiles.sample());

  private Clips() {}

  static float[] sample(double fromSeconds, double toSeconds) {
    return Arrays.copyOfRange(SAMPLE, (int) (fromSeconds * RATE), (int) (toSeconds * RATE));
  }

  /** "Welcome to the island." */
  static float[] welcome() {
    return sample(0, 1.5);
  }

  static float[] outside(String name) {
    return TestAudio.decode(TestFiles.outside(name));
  }

  static float[] silence(double seconds) {
    return new float[(int) (seconds * RATE)];
  }

  static float[] join(float[]... parts) {
    FloatBuffer all = FloatBuffer.allocate(Stream.of(parts).mapToInt(part -> part.length).sum());
    Stream.of(parts).forEach(all::put);
    return all.array();
  }

  static float[] mix(float[] clip, double gain, IntToDoubleFunction added) {
    float[] mixed = new float[clip.length];
    for (int i = 0; i < clip.length; i++) {
      mixed[i] = (float) (clip[i] * gain + added.applyAsDouble(i));
    }
    return mixed;
  }

  static float[] withHiss(float[] clip, double level) {
    Random random = new Random(1);
    return mix(clip, 1, i -> random.nextGaussian() * level);
  }

  static List<float[]> windows(float[] sound) {
    return IntStream.iterate(0, start -> start < sound.length, start -> start + 30 * RATE)
        .mapToObj(
            start -> Arrays.copyOfRange(sound, start, Math.min(sound.length, start + 30 * RATE)))
        .toList();
  }

  static List<Word> words(Transcription transcription) {
    return transcription.phrases().stream().flatMap(phrase -> phrase.words().stream()).toList();
  }

  /** Transcribes, and checks that all times are in order and inside their clip. */
  static List<Transcription> transcribe(
      Whisper whisper, List<float[]> clips, Whisper.Options options) {
    List<Transcription> results = whisper.transcribe(clips, options);
    assertThat(results).hasSameSizeAs(clips);
    for (int i = 0; i < clips.size(); i++) {
      List<Long> times = new ArrayList<>(List.of(0L));
      for (Word word : words(results.get(i))) {
        times.addAll(List.of(word.startNs(), word.endNs()));
        assertThat(word.confidence()).isBetween(0f, 1f);
      }
      times.add(clips.get(i).length * 1_000_000_000L / RATE);
      assertThat(times).isSorted();
    }
    return results;
  }
}
