package dev.reprise.core.engine;

import dev.reprise.core.state.Problems;
import java.time.Duration;
import java.util.Map;

/**
 * What a change of recipe or model would recompute, by the witnesses. Where the windows would
 * change, all of them are counted, although those whose spans stay the same are reused.
 *
 * @param documents those that would be published again, with or without new work
 * @param dropped how many documents would lose each output
 * @param unreadable the documents that are left out, as their rows or listings cannot be read
 */
public record Estimate(
    long documents, Map<String, Work> outputs, Map<String, Long> dropped, Problems unreadable) {
  /** One output's share; {@code time} is on one core, and rough. */
  public record Work(long documents, long windows, Duration time) {
    Work plus(Work other) {
      return new Work(documents + other.documents, windows + other.windows, time.plus(other.time));
    }
  }

  public Duration time() {
    return outputs.values().stream().map(Work::time).reduce(Duration.ZERO, Duration::plus);
  }
}
