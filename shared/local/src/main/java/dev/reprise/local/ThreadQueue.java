package dev.reprise.local;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.output.Turns;
import dev.reprise.core.port.Task;
import dev.reprise.core.port.WorkQueue;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * The work queue of one command, and the threads that work it. It need not outlive the process: the
 * rows say what is left to do.
 */
public final class ThreadQueue implements WorkQueue, Turns {
  /** A full disk or a lost network seldom mends in seconds, and a person is waiting. */
  private static final List<Duration> BACK_OFF =
      List.of(Duration.ofMillis(200), Duration.ofSeconds(1));

  private final DelayQueue<Delivery> queue = new DelayQueue<>();
  private final Set<Task> queued = ConcurrentHashMap.newKeySet();
  private final Semaphore places = new Semaphore(0, /* fair= */ true);
  private volatile int placeCount;
  private final AtomicInteger unfinished = new AtomicInteger();
  private final Map<String, Throwable> givenUp = new ConcurrentHashMap<>();

  interface Worker {
    void work(Task task, boolean repeated);
  }

  private record Delivery(Task task, int failures, long dueNs) implements Delayed {
    @Override
    public long getDelay(TimeUnit unit) {
      return unit.convert(dueNs - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
      return Long.signum(dueNs - ((Delivery) other).dueNs);
    }
  }

  @Override
  public void send(List<Task> tasks, Duration delay) {
    for (Task task : tasks) {
      if (queued.add(task)) {
        enqueue(task, 0, delay);
      }
    }
  }

  private void enqueue(Task task, int failures, Duration delay) {
    unfinished.incrementAndGet();
    queue.add(new Delivery(task, failures, System.nanoTime() + delay.toNanos()));
  }

  /** Works so many tasks at a time while the process lasts, and names a document after each. */
  void start(Worker worker, int threads, Consumer<String> worked) {
    placeCount = threads;
    places.release(threads);
    AtomicInteger count = new AtomicInteger();
    Executor pool =
        Executors.newCachedThreadPool(
            work -> {
              Thread thread = new Thread(work, "lane-" + count.getAndIncrement());
              thread.setDaemon(true);
              return thread;
            });
    pool.execute(() -> dispatch(pool, worker, worked));
  }

  private void dispatch(Executor pool, Worker worker, Consumer<String> worked) {
    try {
      while (true) {
        Delivery delivery = queue.take();
        places.acquire();
        queued.remove(delivery.task());
        pool.execute(
            () -> {
              deliver(delivery, worker);
              places.release();
              unfinished.decrementAndGet();
              worked.accept(delivery.task().document());
            });
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public Optional<Turns> turns() {
    return Optional.of(this);
  }

  @Override
  public boolean hasBacklog(int tasksForEach) {
    return queued.size() > tasksForEach * (placeCount - 1);
  }

  @Override
  public void stepAside(Runnable meanwhile) {
    places.release();
    try {
      meanwhile.run();
    } finally {
      places.acquireUninterruptibly();
    }
  }

  private void deliver(Delivery delivery, Worker worker) {
    Task task = delivery.task();
    if (task.waiting() != null) {
      failure(task.waiting().twin())
          .ifPresent(shared -> givenUp.putIfAbsent(task.document(), shared));
    }
    if (givenUp.containsKey(task.document())) {
      return;
    }
    try {
      worker.work(task, delivery.failures() > 0);
    } catch (RuntimeException | Error e) {
      if (e instanceof OutageException && delivery.failures() < BACK_OFF.size()) {
        enqueue(task, delivery.failures() + 1, BACK_OFF.get(delivery.failures()));
      } else {
        givenUp.putIfAbsent(task.document(), e);
      }
    }
  }

  /** Whether no task is queued or being worked. */
  public boolean isIdle() {
    return unfinished.get() == 0;
  }

  /** Why this command gave up on a document. What it had committed is kept for the next. */
  public Optional<Throwable> failure(String document) {
    return Optional.ofNullable(givenUp.get(document));
  }

  /** Takes that document's tasks again. */
  public void forgive(String document) {
    givenUp.remove(document);
  }
}
