package dev.reprise.outputs;

import dev.reprise.core.Times;
import dev.reprise.core.document.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the speakers among a recording's stretches, in time and memory that grow in step with it.
 */
final class Census {
  /** Estimated cosines: the least within one speaker, and one that leaves no doubt. */
  private static final double SAME_SPEAKER = 0.48;

  private static final double SURELY_SAME = 0.7;
  private static final double SURELY_ANOTHER = 0.38;

  /** The vector of this many seconds is half noise. */
  private static final double NOISE_SECONDS = 1;

  private static final int LEAST_SEED_MS = 800;
  private static final long NEIGHBOUR_NS = 3 * Times.SECOND_NS;
  private static final int BLOCK = 300;
  private static final int MOST_AT_ONCE = 800;

  /** Laughter, coughs and crosstalk form small clusters too. */
  private static final double LEAST_SECONDS = 2;

  private static final double LEAST_SHARE = 0.02;
  private static final double LEAST_SECONDS_IN_A_CROWD = 10;

  private static final Comparator<Cluster> LARGEST_FIRST =
      Comparator.comparingDouble(cluster -> -cluster.seconds);

  private final List<Stretch> stretches = new ArrayList<>();
  private final List<List<Agglomeration.Tie>> ties = new ArrayList<>();

  Census(List<Stretch.Window> windows) {
    for (Stretch.Window window : windows) {
      int first = stretches.size();
      stretches.addAll(window.stretches());
      for (int one = first; one < stretches.size(); one++) {
        ties.add(ties(one, first));
      }
    }
  }

  private List<Agglomeration.Tie> ties(int index, int firstOfWindow) {
    Stretch one = stretches.get(index);
    List<Agglomeration.Tie> found = new ArrayList<>();
    for (int i = firstOfWindow; i < stretches.size(); i++) {
      Stretch other = stretches.get(i);
      long gapNs = Math.max(one.startNs() - other.endNs(), other.startNs() - one.endNs());
      if (i != index && gapNs < NEIGHBOUR_NS) {
        float seconds = Math.min(one.aloneMs(), other.aloneMs()) / 1000f;
        found.add(new Agglomeration.Tie(i, one.track() == other.track(), seconds));
      }
    }
    return found;
  }

  /** One cluster at least, and {@code count} of them if that is not zero and the talk allows. */
  List<Cluster> speakers(int count) {
    List<Cluster> clusters = seeds(count);
    while (clusters.size() > MOST_AT_ONCE) {
      clusters = thinned(clusters);
    }
    Agglomeration all = new Agglomeration(clusters, ties::get);
    if (count == 0) {
      return substantial(all.joinDownTo(SAME_SPEAKER));
    }
    List<Cluster> best = clusters;
    int mostFound = 0;
    do {
      List<Cluster> now = all.clusters();
      int found = Math.min(count, substantial(now).size());
      if (found >= mostFound && now.size() >= count) {
        best = now;
        mostFound = found;
      }
    } while (all.joinNext(Double.NEGATIVE_INFINITY));
    return best.stream().sorted(LARGEST_FIRST).limit(count).toList();
  }

  /** The stretches that are long and clear enough, or else the best that there are. */
  private List<Cluster> seeds(int count) {
    int[] lengths = stretches.stream().mapToInt(Stretch::aloneMs).sorted().toArray();
    int leastMs =
        Math.min(LEAST_SEED_MS, lengths[Math.max(0, lengths.length - Math.max(1, count))]);
    List<Cluster> seeds = new ArrayList<>();
    for (int index = 0; index < stretches.size(); index++) {
      Stretch stretch = stretches.get(index);
      if (stretch.aloneMs() >= leastMs) {
        float[] mean = Vectors.decode(stretch.vector());
        double heard = Math.max(0.2, stretch.heardMs() / 1000.0);
        float lengthening = (float) Math.sqrt((heard + NOISE_SECONDS) / heard);
        for (int i = 0; i < mean.length; i++) {
          mean[i] *= lengthening;
        }
        seeds.add(new Cluster(mean, Math.max(1, stretch.aloneMs()) / 1000.0, List.of(index)));
      }
    }
    return seeds;
  }

  /**
   * Joins what is surely one voice, a block at a time. If that is little, the smallest give way.
   */
  private List<Cluster> thinned(List<Cluster> clusters) {
    List<Cluster> fewer = new ArrayList<>();
    for (int from = 0; from < clusters.size(); from += BLOCK) {
      List<Cluster> block = clusters.subList(from, Math.min(clusters.size(), from + BLOCK));
      fewer.addAll(new Agglomeration(block, ties::get).joinDownTo(SURELY_SAME));
    }
    Set<Cluster> kept =
        fewer.stream()
            .sorted(LARGEST_FIRST)
            .limit(clusters.size() * 4L / 5)
            .collect(Collectors.toSet());
    return fewer.stream().filter(kept::contains).toList();
  }

  private static List<Cluster> substantial(List<Cluster> clusters) {
    double whole = clusters.stream().mapToDouble(cluster -> cluster.seconds).sum();
    List<Cluster> kept = new ArrayList<>();
    for (Cluster cluster : clusters.stream().sorted(LARGEST_FIRST).toList()) {
      if (kept.isEmpty()
          || cluster.seconds >= Math.max(LEAST_SECONDS, LEAST_SHARE * whole)
          || (cluster.seconds >= LEAST_SECONDS_IN_A_CROWD
              && kept.stream().allMatch(larger -> larger.likeness(cluster) < SURELY_ANOTHER))) {
        kept.add(cluster);
      }
    }
    return kept;
  }
}
