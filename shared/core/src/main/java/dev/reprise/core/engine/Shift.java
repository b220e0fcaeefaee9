package dev.reprise.core.engine;

import dev.reprise.core.Stage;
import dev.reprise.core.port.Task;
import java.util.EnumSet;
import java.util.Set;

/**
 * One worker's stretch of time: a Lambda invocation, or a command on a laptop.
 *
 * @param stopByMs when it should have handed on its work
 * @param endMs when it is certainly gone
 * @param stages those that it may go on to by itself, rather than through the queue
 */
public record Shift(String worker, long stopByMs, long endMs, Set<Stage> stages) {
  public static Shift unbounded(String worker) {
    return new Shift(worker, Long.MAX_VALUE, Long.MAX_VALUE, EnumSet.allOf(Stage.class));
  }

  boolean takes(Task task, long nowMs) {
    return nowMs < stopByMs && (task.stage() == null || stages.contains(task.stage()));
  }
}
