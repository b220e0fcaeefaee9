package dev.reprise.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.Task;
import dev.reprise.core.port.WorkQueue;
import dev.reprise.core.testing.WorkQueueContract;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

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
}
