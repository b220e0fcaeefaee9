package dev.reprise.core.port;

import dev.reprise.core.LaneId;
import dev.reprise.core.Stage;
import dev.reprise.core.state.Run;
import org.jspecify.annotations.Nullable;

/**
 * A hint that a document has work. The rows decide what is really done.
 *
 * @param stage null when the task is to advance the document
 * @param lane null when the task is to advance the document, or to publish it
 * @param waiting set when the document has put itself off
 * @param background whether it is a repair or a backfill, before which new uploads go
 */
public record Task(
    String document,
    @Nullable Stage stage,
    @Nullable LaneId lane,
    @Nullable Wait waiting,
    boolean background) {
  /** The twin that the document is waiting for, and how many times in a row it has. */
  public record Wait(String twin, int times) {}

  public static Task advance(String document) {
    return new Task(document, null, null, null, false);
  }

  public static Task publish(String document) {
    return new Task(document, Stage.PUBLISH, null, null, false);
  }

  public static Task work(String document, LaneId lane) {
    return new Task(document, Stage.ofStep(lane.step()), lane, null, false);
  }

  /** The same, with the priority of a document's run. */
  public Task behind(@Nullable Run run) {
    return new Task(document, stage, lane, waiting, run != null && run.background());
  }
}
