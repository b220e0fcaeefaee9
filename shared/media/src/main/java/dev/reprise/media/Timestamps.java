package dev.reprise.media;

import static dev.reprise.core.Times.SECOND_NS;
import static org.bytedeco.ffmpeg.global.avutil.av_rescale;

import java.time.Duration;
import java.util.Locale;
import org.bytedeco.ffmpeg.avutil.AVRational;

/** Conversions between timestamps, samples and nanoseconds. */
final class Timestamps {

  /** Some seventy years: a damaged timestamp cannot overflow a sum of a few. */
  private static final long LIMIT_NS = Long.MAX_VALUE / 4;

  private Timestamps() {}

  static long toNs(long timestamp, AVRational base) {
    long ns = av_rescale(timestamp, SECOND_NS * base.num(), base.den());
    return Math.max(-LIMIT_NS, Math.min(LIMIT_NS, ns));
  }

  static long fromNs(long ns, AVRational base) {
    return av_rescale(ns, base.den(), SECOND_NS * base.num());
  }

  static long samplesToNs(long samples, int rate) {
    return samples / rate * SECOND_NS + samples % rate * SECOND_NS / rate;
  }

  /** Such as 1:02:03.4. */
  static String clock(long ns) {
    Duration time = Duration.ofNanos(ns);
    return String.format(
        Locale.ROOT,
        "%d:%02d:%02d.%d",
        time.toHours(),
        time.toMinutesPart(),
        time.toSecondsPart(),
        time.toMillisPart() / 100);
  }
}
