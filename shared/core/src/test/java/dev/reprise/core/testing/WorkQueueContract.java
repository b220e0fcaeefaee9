package dev.reprise.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.LaneId;
import dev.reprise.core.port.Task;
import dev.reprise.core.port.WorkQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every work queue must do while nothing goes wrong. */
public abstract class WorkQueueContract {
  protected abstract WorkQueue queue();

  /** All tasks that are due, of which there should be so many. */
  protected abstract List<Task> receive(int expected) throws InterruptedException;

  @Test
  public void carriesEveryTaskUnchanged() throws InterruptedException {
    List<Task> tasks = new ArrayList<>();
    for (int lane = 0; lane < 23; lane++) {
      tasks.add(Task.work("d", new LaneId("run", lane % 4, lane)));
    }
    tasks.add(Task.publish("d"));
    tasks.add(new Task("d", null, null, new Task.Wait("twin", 3), true));

    queue().send(tasks, Duration.ZERO);

    assertThat(receive(tasks.size())).containsExactlyInAnyOrderElementsOf(tasks);
  }

  @Test
  public void holdsBackADelayedTask() throws InterruptedException {
    queue().send(List.of(Task.advance("later")), Duration.ofHours(1));
    queue().send(List.of(Task.advance("now")), Duration.ZERO);
    assertThat(receive(1)).containsExactly(Task.advance("now"));
  }
}
