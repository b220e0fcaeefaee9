package dev.reprise.outputs;

import dev.reprise.core.port.MediaReader;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pitch of a voice, by YIN (de Cheveigné and Kawahara, 2002). */
final class Pitch {
  private static final int RATE = MediaReader.Decoder.SAMPLE_RATE;
  private static final int SHORTEST_PERIOD = RATE / 500;
  private static final int LONGEST_PERIOD = RATE / 60;
  private static final int COMPARED = 400;
  private static final double MOST_APERIODIC = 0.2;

  private Pitch() {}

  /** In hertz, over those of some places where the sound is voiced. Null if it is at none. */
  static @Nullable Integer median(float[] samples, IntStream places) {
    int[] periods =
        places
            .filter(at -> at + COMPARED + LONGEST_PERIOD <= samples.length)
            .flatMap(at -> period(samples, at).stream())
            .sorted()
            .toArray();
    return periods.length == 0 ? null : Math.round((float) RATE / periods[periods.length / 2]);
  }

  /** The bottom of the first dip in how much the sound differs from itself a little later. */
  private static OptionalInt period(float[] samples, int at) {
    double sum = 0;
    double before = 1;
    for (int lag = 1; lag <= LONGEST_PERIOD; lag++) {
      float difference = 0;
      for (int i = at; i < at + COMPARED; i += 2) {
        float step = samples[i] - samples[i + lag];
        difference += step * step;
      }
      sum += difference;
      double relative = sum == 0 ? 1 : difference * lag / sum;
      if (lag > SHORTEST_PERIOD && before < MOST_APERIODIC && relative >= before) {
        return OptionalInt.of(lag - 1);
      }
      before = relative;
    }
    return OptionalInt.empty();
  }
}
