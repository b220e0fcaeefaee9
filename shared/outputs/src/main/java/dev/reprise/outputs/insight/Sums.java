package dev.reprise.outputs.insight;

import java.util.List;

/** Arithmetic on vectors. */
final class Sums {
  private Sums() {}

  static void add(float[] sum, float[] vector, double times) {
    float factor = (float) times;
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * vector[i];
    }
  }

  static double dot(float[] one, float[] other) {
    float sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += one[i] * other[i];
    }
    return sum;
  }

  /** A vector of zeros stays one. */
  static float[] unit(float[] vector) {
    float[] unit = new float[vector.length];
    double length = Math.sqrt(dot(vector, vector));
    add(unit, vector, length == 0 ? 0 : 1 / length);
    return unit;
  }

  static float[] of(List<Script.Line> lines) {
    float[] sum = new float[lines.get(0).vector().length];
    lines.forEach(line -> add(sum, line.vector(), line.weight()));
    return sum;
  }
}
