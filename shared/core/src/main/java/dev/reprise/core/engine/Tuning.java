package dev.reprise.core.engine;

import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How the engine fits its surroundings. None of this changes a result.
 *
 * @param parallelism how many workers there can be at once
 * @param laneWork the least work that is worth a lane of its own
 * @param lease the longest that a worker holds a lane without a commit
 * @param pause how long a document that must wait puts itself off
 * @param grace longer than any worker lives or reader reads. What is unreachable stays this long
 * @param dailyCap the most media to begin enriching in a day, or null for no cap
 */
public record Tuning(
    int parallelism,
    Duration laneWork,
    Duration lease,
    Duration pause,
    Duration grace,
    @Nullable Duration dailyCap) {
  private static final int MAX_LANES = 64;

  /** Lanes no longer than this keep all workers busy to the end, and let other sources in. */
  private static final Duration LONG_LANE = Duration.ofSeconds(30);

  /** Cuts units into even lanes, given a rough idea of what one unit takes. */
  List<Integer> edges(int from, int to, Duration unitWork) {
    int units = to - from;
    long workMs = units * unitWork.toMillis();
    long rounds = workMs / (parallelism * LONG_LANE.toMillis()) + 1;
    long worthwhile = Math.min(units, workMs / laneWork.toMillis());
    long lanes = Math.max(1, Math.min(Math.min(rounds * parallelism, worthwhile), MAX_LANES));
    return LongStream.rangeClosed(0, lanes)
        .mapToObj(lane -> from + (int) (units * lane / lanes))
        .toList();
  }
}
