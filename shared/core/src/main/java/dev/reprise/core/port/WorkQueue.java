package dev.reprise.core.port;

import java.time.Duration;
import java.util.List;

/** Carries tasks to workers. A task may arrive late, twice, out of order, or never. */
public interface WorkQueue {
  void send(List<Task> tasks, Duration delay);
}
