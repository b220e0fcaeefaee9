package dev.reprise.search;

import java.util.random.RandomGenerator;
import org.apache.lucene.util.VectorUtil;

/** Random unit vectors. */
final class Synthetic {
  private Synthetic() {}

  static float[] direction(RandomGenerator random, int dimensions) {
    float[] vector = new float[dimensions];
    for (int i = 0; i < dimensions; i++) {
      vector[i] = (float) random.nextGaussian();
    }
    return VectorUtil.l2normalize(vector);
  }

  /** One whose cosine with {@code other} is about as given. */
  static float[] near(float[] other, double cosine, RandomGenerator random) {
    float[] vector = direction(random, other.length);
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (float) (cosine * other[i] + Math.sqrt(1 - cosine * cosine) * vector[i]);
    }
    return VectorUtil.l2normalize(vector);
  }
}
