package dev.reprise.core.state;

import java.util.Map;
import java.util.TreeMap;

/**
 * Counts that only grow. They change in the same write as the work that they count.
 *
 * @param accepted receipts that were computed and accepted, by kind of output
 * @param attempts pieces given to the producers of outputs
 * @param interruptions lanes taken over from a worker that never gave them back
 */
public record Tally(Map<String, Long> accepted, long attempts, long interruptions) {
  public static final Tally ZERO = new Tally(Map.of(), 0, 0);
  static final Tally INTERRUPTION = new Tally(Map.of(), 0, 1);

  public Tally plus(Tally other) {
    Map<String, Long> sum = new TreeMap<>(accepted);
    other.accepted.forEach((kind, count) -> sum.merge(kind, count, Long::sum));
    return new Tally(sum, attempts + other.attempts, interruptions + other.interruptions);
  }
}
