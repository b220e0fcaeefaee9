package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.output.Picture;
import dev.reprise.media.Film;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SamplingTest {
  /** A grey frame with a little noise, and a white square whose side is given. */
  private static Picture frame(int seed, int square) {
    Random noise = new Random(seed);
    return Film.picture(
        640,
        360,
        (x, y) -> x < square && y < square ? 0xffffff : 0x010101 * (90 + noise.nextInt(20)));
  }

  private static List<Span> spans(double leastChange, Picture... frames) {
    return new Sampling(10, 100, 640, 640, leastChange)
        .views(new Span(0, 10L * frames.length), List.of(frames)).stream()
            .map(Sampling.View::span)
            .toList();
  }

  @Test
  void aFrameThatHasBarelyChangedLengthensTheOneBefore() {
    assertThat(spans(0.02, frame(1, 0), frame(2, 20), frame(3, 200), frame(4, 200)))
        .containsExactly(new Span(0, 20), new Span(20, 40));
  }

  @Test
  void aSlowDriftIsMeasuredFromTheLastFrameThatWasLookedAt() {
    assertThat(spans(0.02, frame(1, 0), frame(2, 56), frame(3, 80))).hasSize(2);
  }

  @Test
  void forTextAChangeOfOneLettersSizeCountsAndNoiseDoesNot() {
    assertThat(spans(0, frame(1, 0), frame(2, 0), frame(3, 5)))
        .containsExactly(new Span(0, 20), new Span(20, 30));
  }
}
