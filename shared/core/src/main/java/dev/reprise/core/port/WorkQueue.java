package dev.reprise.core.port;

import dev.reprise.core.output.Turns;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Carries tasks to workers. A task may arrive late, twice, out of order, or never. */
public interface WorkQueue {
  void send(List<Task> tasks, Duration delay);

  /** For a queue whose workers share one process. Only its own workers may use them. */
  default Optional<Turns> turns() {
    return Optional.empty();
  }
}
