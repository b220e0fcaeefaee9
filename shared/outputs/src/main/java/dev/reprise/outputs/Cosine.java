package dev.reprise.outputs;

import static dev.reprise.outputs.Rounding.rounded;

/** How alike two unit vectors are. */
final class Cosine {
  private Cosine() {}

  static double of(float[] unit, float[] otherUnit) {
    float sum = 0;
    for (int i = 0; i < unit.length; i++) {
      sum += unit[i] * otherUnit[i];
    }
    return rounded(sum);
  }
}
