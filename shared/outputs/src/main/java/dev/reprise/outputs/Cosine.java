package dev.reprise.outputs;

/** How alike two unit vectors are. */
final class Cosine {
  private Cosine() {}

  static double of(float[] unit, float[] otherUnit) {
    float sum = 0;
    for (int i = 0; i < unit.length; i++) {
      sum += unit[i] * otherUnit[i];
    }
    return Math.round(sum * 1e4) / 1e4;
  }
}
