package dev.reprise.core.plan;

/** How long windows are, in the unit of the source's spans. */
public record WindowPolicy(long min, long max) {
  public static final WindowPolicy TEXT = new WindowPolicy(2_000, 8_000);
}
