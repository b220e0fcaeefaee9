package dev.reprise.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.Task;
import dev.reprise.core.port.WorkQueue;
import dev.reprise.core.testing.WorkQueueContract;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ThreadQueueTest extends WorkQueueContract {
  private final ThreadQueue queue = new ThreadQueue();

  @Override
  protected WorkQueue queue() {
    return queue;
  }

  @Override
  protected List<Task> receive(int expected) throws InterruptedException {
    List<Task> received = new CopyOnWriteArrayList<>();
    CountDownLatch all = new CountDownLatch(expected);
    queue.start((task, repeated) -> received.add(task), 1, document -> all.countDown());
    assertThat(all.await(1, TimeUnit.MINUTES)).isTrue();
    return received;
  }

  @Test
  void aWorkerThatStepsAsideLetsTheNextTaskHaveItsPlace() throws InterruptedException {
    List<String> events = new CopyOnWriteArrayList<>();
    CompletableFuture<Void> secondBegan = new CompletableFuture<>();
    CountDownLatch both = new CountDownLatch(2);
    queue.send(List.of(Task.advance("first"), Task.advance("second")), Duration.ZERO);
    queue.start(
        (task, repeated) -> {
          if (queue.hasBacklog(0)) {
            queue.stepAside(secondBegan::join);
          }
          secondBegan.complete(null);
          events.add(task.document());
        },
        1,
        document -> both.countDown());
    assertThat(both.await(1, TimeUnit.MINUTES)).isTrue();
    assertThat(events).containsExactly("second", "first");
  }
}
