package dev.reprise.core.port;

import dev.reprise.core.LaneId;
import dev.reprise.core.Stage;
import org.jspecify.annotations.Nullable;

/**
 * A hint that a document has work. The rows decide what is really done.
 *
 * @param lane null when the task is to advance the document, or to publish it
 * @param stage null when the task is to advance the document
 * @param waiting set when the document has put itself off
 */
public record Task(
    String document, @Nullable Stage stage, @Nullable LaneId lane, @Nullable Wait waiting) {
  /** The twin that the document is waiting for, and how many times in a row it has. */
  public record Wait(String twin, int times) {}

  public static Task advance(String document) {
    return new Task(document, null, null, null);
  }

  public static Task publish(String document) {
    return new Task(document, Stage.PUBLISH, null, null);
  }

  public static Task work(String document, LaneId lane) {
    return new Task(document, Stage.ofStep(lane.step()), lane, null);
  }
}
