package dev.reprise.inference.runtime;

/** Reads the rows that graphs give. */
public final class Scores {
  private Scores() {}

  /** Which of {@code count} values from {@code start} is the highest; the first, in a tie. */
  public static int best(float[] values, int start, int count) {
    int best = 0;
    for (int i = 1; i < count; i++) {
      best = values[start + i] > values[start + best] ? i : best;
    }
    return best;
  }
}
