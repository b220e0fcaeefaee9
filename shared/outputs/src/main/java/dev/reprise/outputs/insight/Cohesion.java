package dev.reprise.outputs.insight;

import java.util.List;

/**
 * How well any run of lines holds together: the length of the sum of their vectors. Cutting a run
 * gains length as far as its parts point in different directions, so the turns within one subject
 * gain little, however plain they are.
 */
final class Cohesion {
  private static final int NEIGHBOURS = 3;

  /**
   * What a cut gains depends on how alike neighbouring lines are. With the default model that is
   * mostly within these bounds, and all cosines are shifted to bring any other document there.
   */
  private static final double LEAST_LIKENESS = 0.15;

  private static final double MOST_LIKENESS = 0.25;

  private final float[][] sumsBefore;
  private final double[] weightsBefore;
  private final double[] squaredWeightsBefore;
  private final double[] squaredLengthsBefore;

  /** A cosine's distance from one is multiplied by this. */
  private final double stretch;

  Cohesion(List<Script.Line> lines) {
    sumsBefore = new float[lines.size() + 1][];
    sumsBefore[0] = new float[lines.get(0).vector().length];
    weightsBefore = new double[lines.size() + 1];
    squaredWeightsBefore = new double[lines.size() + 1];
    squaredLengthsBefore = new double[lines.size() + 1];
    for (int i = 0; i < lines.size(); i++) {
      float[] vector = lines.get(i).vector();
      double weight = lines.get(i).weight();
      sumsBefore[i + 1] = sumsBefore[i].clone();
      Sums.add(sumsBefore[i + 1], vector, weight);
      weightsBefore[i + 1] = weightsBefore[i] + weight;
      squaredWeightsBefore[i + 1] = squaredWeightsBefore[i] + weight * weight;
      squaredLengthsBefore[i + 1] =
          squaredLengthsBefore[i] + weight * weight * Sums.dot(vector, vector);
    }
    double likeness = likenessOfNeighbours(lines);
    // The floor keeps rounding errors from cutting lines that are all alike.
    stretch =
        (1 - Math.max(LEAST_LIKENESS, Math.min(MOST_LIKENESS, likeness)))
            / Math.max(0.02, 1 - likeness);
  }

  private static double likenessOfNeighbours(List<Script.Line> lines) {
    double cosines = 0;
    double weights = 0;
    for (int i = 0; i < lines.size(); i++) {
      Script.Line line = lines.get(i);
      for (Script.Line other : lines.subList(Math.max(0, i - NEIGHBOURS), i)) {
        cosines += line.weight() * other.weight() * Sums.dot(line.vector(), other.vector());
        weights += line.weight() * other.weight();
      }
    }
    return weights == 0 ? 0 : cosines / weights;
  }

  /** The squared length is the lines' own weight, and the weighted cosine of every pair of them. */
  double of(int from, int to) {
    float[] first = sumsBefore[from];
    float[] last = sumsBefore[to];
    double squares = 0;
    for (int i = 0; i < last.length; i++) {
      float sum = last[i] - first[i];
      squares += sum * sum;
    }
    double weight = weightsBefore[to] - weightsBefore[from];
    double pairs = weight * weight - (squaredWeightsBefore[to] - squaredWeightsBefore[from]);
    double cosines = squares - (squaredLengthsBefore[to] - squaredLengthsBefore[from]);
    return Math.sqrt(Math.max(0, weight + pairs - stretch * (pairs - cosines)));
  }
}
