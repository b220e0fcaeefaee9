package dev.reprise.outputs;

/** Scores, shares and corners as they are stored. */
public final class Rounding {
  private Rounding() {}

  /** To four decimal places. */
  public static double rounded(double value) {
    return Math.round(value * 1e4) / 1e4;
  }
}
