package dev.reprise.core;

/**
 * From {@code start} up to, but not including, {@code end}. The unit is nanoseconds on the player's
 * clock for a recording, and bytes for a text or a block.
 */
public record Span(long start, long end) {
  public static final Span ALL = new Span(0, Long.MAX_VALUE);

  public Span {
    if (end < start) {
      throw new IllegalArgumentException("a span cannot run from " + start + " back to " + end);
    }
  }

  public boolean isAll() {
    return start == ALL.start && end == ALL.end;
  }

  public long length() {
    return end - start;
  }

  /** Whether the two share a point, counting their ends, so that empty spans are found too. */
  public boolean touches(Span other) {
    return start <= other.end && other.start <= end;
  }

  /** The shortest span that holds both. */
  public Span union(Span other) {
    return new Span(Math.min(start, other.start), Math.max(end, other.end));
  }

  /** What both hold, which may be empty. */
  public Span intersection(Span other) {
    long from = Math.max(start, other.start);
    return new Span(from, Math.max(from, Math.min(end, other.end)));
  }
}
