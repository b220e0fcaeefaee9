package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Joins clusters, the likeliest pair first. Its time grows with the cube of their number. */
final class Agglomeration {
  /** The segmenter is mostly right that two neighbours differ, and less so that they do not. */
  private static final double PARTED_COST = 0.45;

  private static final double JOINED_GAIN = 0.05;

  private final NavigableMap<Integer, Cluster> left = new TreeMap<>();
  private final float[][] likeness;
  private final float[][] joined;
  private final float[][] parted;
  private final float[][] score;

  /** What the segmenter says of a stretch and a neighbour, and for how many seconds. */
  record Tie(int other, boolean sameTrack, float seconds) {}

  /** {@code ties} gives those of each stretch. */
  Agglomeration(List<Cluster> clusters, IntFunction<List<Tie>> ties) {
    int size = clusters.size();
    likeness = new float[size][size];
    joined = new float[size][size];
    parted = new float[size][size];
    score = new float[size][size];
    Map<Integer, Integer> homes = new LinkedHashMap<>();
    for (int i = 0; i < size; i++) {
      left.put(i, clusters.get(i));
      for (int member : clusters.get(i).members) {
        homes.put(member, i);
      }
    }
    homes.forEach(
        (member, home) -> {
          for (Tie tie : ties.apply(member)) {
            Integer other = homes.get(tie.other());
            if (other != null) {
              (tie.sameTrack() ? joined : parted)[home][other] += tie.seconds();
            }
          }
        });
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        set(i, j, clusters.get(i).likeness(clusters.get(j)), joined[i][j], parted[i][j]);
      }
    }
  }

  List<Cluster> clusters() {
    return List.copyOf(left.values());
  }

  List<Cluster> joinDownTo(double least) {
    boolean more = true;
    while (more) {
      more = joinNext(least);
    }
    return clusters();
  }

  /** False if no pair scores that much. */
  boolean joinNext(double least) {
    int[] live = left.keySet().stream().mapToInt(Integer::intValue).toArray();
    int keep = -1;
    int drop = -1;
    double best = least;
    for (int a = 0; a < live.length; a++) {
      float[] row = score[live[a]];
      for (int b = 0; b < a; b++) {
        if (row[live[b]] > best) {
          best = row[live[b]];
          keep = live[b];
          drop = live[a];
        }
      }
    }
    if (keep < 0) {
      return false;
    }
    Cluster dropped = requireNonNull(left.remove(drop));
    Cluster both = requireNonNull(left.get(keep)).plus(dropped);
    left.put(keep, both);
    double share = dropped.seconds / both.seconds;
    for (int other : live) {
      if (other != keep && other != drop) {
        set(
            keep,
            other,
            (1 - share) * likeness[keep][other] + share * likeness[drop][other],
            joined[keep][other] + joined[drop][other],
            parted[keep][other] + parted[drop][other]);
      }
    }
    return true;
  }

  private void set(int i, int j, double like, float same, float differing) {
    double evidence = (JOINED_GAIN * same - PARTED_COST * differing) / (same + differing + 1);
    likeness[i][j] = likeness[j][i] = (float) like;
    joined[i][j] = joined[j][i] = same;
    parted[i][j] = parted[j][i] = differing;
    score[i][j] = score[j][i] = (float) (like + evidence);
  }
}
