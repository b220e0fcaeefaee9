package dev.reprise.outputs.insight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds where the topic changes: the cuts that leave the parts with the most {@link Cohesion}, at a
 * price for each cut. Dynamic programming finds the best of a bounded number of evenly spaced
 * candidates, and each is then moved to the best line near it.
 */
final class Topics {
  private static final int MOST_CANDIDATES = 400;

  /** In lengths of one line's vector. A cut at random gains up to about one. */
  private static final double PRICE = 1.65;

  private static final double DISCOUNT_AT_A_PAUSE = 0.1;

  private final List<Script.Line> lines;
  private final long shortest;
  private final Cohesion cohesion;

  private Topics(List<Script.Line> lines, long shortest) {
    this.lines = lines;
    this.shortest = shortest;
    cohesion = new Cohesion(lines);
  }

  /** At most {@code most} runs of lines. Of several, none spans less than {@code shortest}. */
  static List<List<Script.Line>> of(List<Script.Line> lines, long shortest, int most) {
    List<Integer> edges = new Topics(lines, shortest).edges(most);
    return IntStream.range(1, edges.size())
        .mapToObj(i -> lines.subList(edges.get(i - 1), edges.get(i)))
        .toList();
  }

  private List<Integer> edges(int most) {
    int step = (lines.size() + MOST_CANDIDATES - 1) / MOST_CANDIDATES;
    int[] candidates =
        IntStream.concat(
                IntStream.iterate(0, i -> i < lines.size(), i -> i + step),
                IntStream.of(lines.size()))
            .toArray();
    double[][] gains = new double[candidates.length][];
    for (int to = 0; to < candidates.length; to++) {
      gains[to] = new double[to];
      for (int from = 0; from < to; from++) {
        gains[to][from] = gain(candidates[from], candidates[to]);
      }
    }
    double price = PRICE;
    List<Integer> edges = best(candidates, gains, price);
    while (edges.size() - 1 > most) {
      price *= 1.1;
      edges = best(candidates, gains, price);
    }
    for (int i = 1; i < edges.size() - 1; i++) {
      edges.set(i, moved(edges.get(i - 1), edges.get(i), edges.get(i + 1), step));
    }
    // A change that fell between two candidates may have been given both.
    for (int i = edges.size() - 2; i > 0; i--) {
      int before = edges.get(i - 1);
      int after = edges.get(i + 1);
      if (gain(before, edges.get(i)) + gain(edges.get(i), after) - gain(before, after) < price) {
        edges.remove(i);
      }
    }
    return edges;
  }

  private static List<Integer> best(int[] candidates, double[][] gains, double price) {
    double[] totals = new double[candidates.length];
    int[] previous = new int[candidates.length];
    for (int to = 1; to < candidates.length; to++) {
      totals[to] = Double.NEGATIVE_INFINITY;
      for (int from = 0; from < to; from++) {
        double total = totals[from] + gains[to][from] - price;
        if (total > totals[to]) {
          totals[to] = total;
          previous[to] = from;
        }
      }
    }
    List<Integer> edges = new ArrayList<>(List.of(0));
    for (int at = candidates.length - 1; at > 0; at = previous[at]) {
      edges.add(1, candidates[at]);
    }
    return edges;
  }

  private int moved(int before, int edge, int after, int step) {
    return IntStream.range(Math.max(before, edge - step) + 1, Math.min(after, edge + step))
        .boxed()
        .max(Comparator.comparingDouble(at -> gain(before, at) + gain(at, after)))
        .orElseThrow();
  }

  /** What some lines are worth as one part, with the discount for the cut before them. */
  private double gain(int from, int to) {
    long end = to < lines.size() ? lines.get(to).span().start() : lines.get(to - 1).span().end();
    if (end - lines.get(from).span().start() < shortest) {
      return Double.NEGATIVE_INFINITY;
    }
    return cohesion.of(from, to) + DISCOUNT_AT_A_PAUSE * lines.get(from).pause();
  }
}
