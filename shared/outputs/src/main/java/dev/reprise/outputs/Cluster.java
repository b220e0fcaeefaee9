package dev.reprise.outputs;

import dev.reprise.core.document.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Stretches that are taken for one speaker's. */
final class Cluster {
  /**
   * Of their vectors, each first lengthened by as much as noise has turned it from its speaker's.
   * The product of two means then estimates the cosine between the two speakers, however long or
   * many their stretches.
   */
  final float[] mean;

  final double seconds;

  /** By their place in the recording. */
  final List<Integer> members;

  Cluster(float[] mean, double seconds, List<Integer> members) {
    this.mean = mean;
    this.seconds = seconds;
    this.members = members;
  }

  Cluster plus(Cluster other) {
    double both = seconds + other.seconds;
    float[] sum = new float[mean.length];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = (float) ((mean[i] * seconds + other.mean[i] * other.seconds) / both);
    }
    List<Integer> all = new ArrayList<>(members);
    all.addAll(other.members);
    return new Cluster(sum, both, all);
  }

  double likeness(Cluster other) {
    return Vectors.dot(mean, other.mean);
  }
}
