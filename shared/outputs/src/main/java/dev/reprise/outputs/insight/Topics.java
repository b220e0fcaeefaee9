package dev.reprise.outputs.insight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds where the topic changes: the cuts that leave the least spread of vectors within the parts,
 * at a price for each cut. Dynamic programming finds the best of a bounded number of evenly spaced
 * candidates, and each is then moved to the best line near it.
 */
final class Topics {
  private static final int MOST_CANDIDATES = 400;

  /**
   * A cut's price, in variances of one line. A cut at random gains about one. The price grows with
   * the document, since a longer one has more chances, and wants longer chapters.
   */
  private static final double PRICE = 1.35;

  private static final double PRICE_PER_LOG_LINES = 0.12;
  private static final double DISCOUNT_AT_A_PAUSE = 0.3;

  private final List<Script.Line> lines;
  private final long shortest;
  private final float[][] sumsBefore;
  private final double[] weightsBefore;
  private final double variance;

  private Topics(List<Script.Line> lines, long shortest) {
    this.lines = lines;
    this.shortest = shortest;
    float[] total = Sums.of(lines);
    double weight = lines.stream().mapToDouble(Script.Line::weight).sum();
    sumsBefore = new float[lines.size() + 1][];
    sumsBefore[0] = new float[total.length];
    weightsBefore = new double[lines.size() + 1];
    double squares = 0;
    for (int i = 0; i < lines.size(); i++) {
      Script.Line line = lines.get(i);
      float[] centred = line.vector().clone();
      Sums.add(centred, total, -1 / weight);
      sumsBefore[i + 1] = sumsBefore[i].clone();
      Sums.add(sumsBefore[i + 1], centred, line.weight());
      weightsBefore[i + 1] = weightsBefore[i] + line.weight();
      squares += line.weight() * Sums.dot(centred, centred);
    }
    variance = squares / weight;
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
    // The floor keeps rounding errors from cutting lines that are all alike.
    double price =
        Math.max(0.01, variance)
            * (PRICE + PRICE_PER_LOG_LINES * Math.log(1 + weightsBefore[lines.size()]));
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

  /** How much of the spread of some lines their own mean explains, and the discount before them. */
  private double gain(int from, int to) {
    long end = to < lines.size() ? lines.get(to).span().start() : lines.get(to - 1).span().end();
    if (end - lines.get(from).span().start() < shortest) {
      return Double.NEGATIVE_INFINITY;
    }
    float[] first = sumsBefore[from];
    float[] last = sumsBefore[to];
    float squares = 0;
    for (int i = 0; i < last.length; i++) {
      float sum = last[i] - first[i];
      squares += sum * sum;
    }
    return squares / (weightsBefore[to] - weightsBefore[from])
        + DISCOUNT_AT_A_PAUSE * variance * lines.get(from).pause();
  }
}
