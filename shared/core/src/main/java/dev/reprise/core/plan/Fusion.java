package dev.reprise.core.plan;

import dev.reprise.core.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Scores each detector's boundaries by how far the other detectors agree with them. */
final class Fusion {
  /** Support falls evenly to nothing over this distance. */
  private static final long NEAR_NS = Times.SECOND_NS;

  private Fusion() {}

  static List<Boundary> of(List<Signal> signals) {
    List<Signal> weighted = signals.stream().filter(signal -> signal.weight() > 0).toList();
    List<Boundary> fused = new ArrayList<>();
    for (Signal own : weighted) {
      for (Boundary boundary : own.boundaries()) {
        double strength = own.weight() * boundary.strength();
        for (Signal other : weighted) {
          if (!other.detector().equals(own.detector())) {
            strength += other.weight() * support(other.boundaries(), boundary.at());
          }
        }
        fused.add(new Boundary(boundary.at(), strength));
      }
    }
    fused.sort(Comparator.comparingLong(Boundary::at));
    return fused;
  }

  private static double support(List<Boundary> boundaries, long at) {
    return Boundary.within(boundaries, at - NEAR_NS, at + NEAR_NS).stream()
        .mapToDouble(near -> near.strength() * (1 - Math.abs(near.at() - at) / (double) NEAR_NS))
        .max()
        .orElse(0);
  }
}
