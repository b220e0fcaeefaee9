package dev.reprise.core.output;

import dev.reprise.core.Span;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The frames that a producer wants for a piece. Outputs that ask for the same time and size get the
 * same {@link Picture}.
 *
 * @param timesNs in order. Each stands for the frame that a player shows then
 * @param longestSide in pixels. A larger frame is scaled down to it, and a smaller one left alone
 */
public record Frames(List<Long> timesNs, int longestSide) {
  public static final int MOST = 32;
  public static final Frames NONE = new Frames(List.of(), 0);

  public Frames {
    if (timesNs.size() > MOST) {
      throw new IllegalArgumentException("a piece cannot have " + timesNs.size() + " frames");
    }
  }

  public static Frames middle(Span span, int longestSide) {
    return spread(span, 1, longestSide);
  }

  /** Frames about {@code stepNs} apart: one at least, and {@link #MOST} at most. */
  public static Frames every(Span span, long stepNs, int longestSide) {
    long count = (span.length() + stepNs - 1) / stepNs;
    return spread(span, (int) Math.max(1, Math.min(MOST, count)), longestSide);
  }

  /** The middles of {@code count} equal parts. A still picture has just one. */
  public static Frames spread(Span span, int count, int longestSide) {
    return new Frames(
        LongStream.range(0, count)
            .map(part -> span.start() + span.length() * (2 * part + 1) / (2L * count))
            .distinct()
            .boxed()
            .toList(),
        longestSide);
  }
}
