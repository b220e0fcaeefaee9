package dev.reprise.search;

import org.apache.lucene.util.BytesRef;

/**
 * A query's vector in one space. Against sketches it uses two bits for each dimension, the sign and
 * whether it weighs 1 or 3, so a comparison is a dozen bit counts for 384 dimensions.
 */
final class Probe {
  /** The mean size of a standard normal value, which is how much of a vector its signs keep. */
  private static final double KEPT_BY_SIGNS = Math.sqrt(2 / Math.PI);

  private final Space space;
  private final boolean isPicture;
  private final float[] vector;
  private final long[] signs;
  private final long[] heavy;
  private final int totalWeight;
  private final float scale;

  Probe(Space space, float[] vector, boolean isPicture) {
    this.space = space;
    this.vector = vector;
    this.isPicture = isPicture;
    signs = Quantiser.signs(vector);
    heavy = new long[signs.length];
    double typical = 1 / Math.sqrt(vector.length);
    double alongVector = 0;
    int total = 0;
    for (int i = 0; i < vector.length; i++) {
      int weight = Math.abs(vector[i]) > typical ? 3 : 1;
      heavy[i / Long.SIZE] |= (weight > 1 ? 1L : 0L) << (i % Long.SIZE);
      alongVector += weight * Math.abs(vector[i]);
      total += weight;
    }
    totalWeight = total;
    scale = (float) (typical / (KEPT_BY_SIGNS * alongVector));
  }

  Space space() {
    return space;
  }

  /** For each sketch, the weight of the dimensions in which its sign is not the query's. */
  int[] disagreements(Sketches sketches) {
    int[] against = new int[sketches.entries().length];
    for (int i = 0; i < sketches.columns().length; i++) {
      addDisagreements(sketches.columns()[i], signs[i], heavy[i], against);
    }
    return against;
  }

  private static void addDisagreements(long[] column, long signs, long heavy, int[] against) {
    for (int row = 0; row < against.length; row++) {
      long differing = column[row] ^ signs;
      against[row] += Long.bitCount(differing) + 2 * Long.bitCount(differing & heavy);
    }
  }

  /** The nearness of a sketch, give or take about 0.04 for 384 dimensions. */
  float estimate(int disagreement) {
    return space.nearness((totalWeight - 2 * disagreement) * scale, isPicture);
  }

  float nearness(BytesRef stored) {
    return Math.min(1, space.nearness(Quantiser.cosine(vector, stored), isPicture));
  }
}
