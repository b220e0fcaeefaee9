package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.plan.Boundary;
import dev.reprise.core.plan.Planner;
import dev.reprise.core.plan.Window;
import dev.reprise.core.plan.WindowPolicy;
import dev.reprise.core.port.MediaReader;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PauseDetectorTest {
  private static final int RATE = MediaReader.Decoder.SAMPLE_RATE;

  /** Noise in syllables, which stops for 0.6 s at each of the given seconds, over a quiet hiss. */
  private static Media talk(float gain, double... pauses) {
    return new Media() {
      @Override
      public float[] samples(Span span) {
        Random random = new Random(1);
        float[] samples = new float[(int) (span.length() / MediaReader.Decoder.NS_PER_SAMPLE)];
        for (int i = 0; i < samples.length; i++) {
          double second = span.start() / 1e9 + i / (double) RATE;
          boolean paused =
              DoubleStream.of(pauses).anyMatch(start -> second >= start && second < start + 0.6);
          double syllable = Math.abs(Math.sin(second * Math.PI * 4));
          samples[i] =
              (float) (gain * random.nextGaussian() * (0.005 + (paused ? 0 : 0.2 * syllable)));
        }
        return samples;
      }

      @Override
      public float[] channel(Span span, int channel, int count) {
        throw new AssertionError("it has just one");
      }

      @Override
      public List<Picture> pictures(Frames frames) {
        throw new AssertionError("sound has no pictures");
      }

      @Override
      public Skim skim(Span span) {
        throw new AssertionError("sound has no pictures");
      }

      @Override
      public byte[] jpeg(Picture picture) {
        throw new AssertionError("sound has no pictures");
      }

      @Override
      public byte[] bytes(Span span) {
        throw new AssertionError("sound has no bytes");
      }
    };
  }

  @ParameterizedTest
  @ValueSource(floats = {1, 0.02f})
  void windowsEndInPausesAtAnyGain(float gain) {
    Span whole = new Span(0, 100 * Times.SECOND_NS);
    List<Boundary> boundaries = new PauseDetector().detect(whole, talk(gain, 8, 26, 41, 53, 79));
    List<Window> windows =
        Planner.cut(whole, boundaries, new WindowPolicy(5 * Times.SECOND_NS, 30 * Times.SECOND_NS));

    assertThat(windows)
        .map(window -> Math.floor(window.span().end() / 1e9 - 0.2))
        .containsExactly(26.0, 53.0, 79.0, 99.0);
  }
}
