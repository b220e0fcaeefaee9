package dev.reprise.core.plan;

/**
 * How long windows are, in the unit of the source's spans.
 *
 * @param overlap how much of the window before each repeats. It counts towards the length
 */
public record WindowPolicy(long min, long max, long overlap) {
  public static final WindowPolicy TEXT = new WindowPolicy(2_000, 8_000);

  public WindowPolicy(long min, long max) {
    this(min, max, 0);
  }

  /** The lengths of the part that each window adds. */
  public WindowPolicy withoutOverlap() {
    return new WindowPolicy(Math.min(min, max - overlap), max - overlap);
  }
}
