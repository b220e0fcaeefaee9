package dev.reprise.search;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;

/** Runs reads side by side. From a bucket, nearly all of their time is spent waiting. */
final class Parallel {
  private static final int THREADS = 32;

  /** No task may wait for another, or they could all be waiting. */
  static final Parallel POOL =
      new Parallel(
          Executors.newFixedThreadPool(
              THREADS,
              task -> {
                Thread thread = new Thread(task, "search");
                thread.setDaemon(true);
                return thread;
              }));

  /** For reads from memory, which take less time than handing them to another thread. */
  static final Parallel NONE = new Parallel(Runnable::run);

  private final Executor executor;

  private Parallel(Executor executor) {
    this.executor = executor;
  }

  /** Returns or throws only once every task has ended, so the caller may close what they read. */
  <T, R> List<R> map(List<T> items, IOFunction<T, R> work) throws IOException {
    return start(items, work).get();
  }

  /** Begins the same, and returns the means to wait for it. */
  <T, R> IOSupplier<List<R>> start(List<T> items, IOFunction<T, R> work) {
    List<FutureTask<R>> tasks =
        items.stream().map(item -> new FutureTask<>(() -> work.apply(item))).toList();
    tasks.forEach(executor::execute);
    return () -> {
      List<R> results = new ArrayList<>();
      Throwable failure = null;
      for (FutureTask<R> task : tasks) {
        try {
          results.add(task.get());
        } catch (ExecutionException e) {
          failure = failure == null ? e.getCause() : failure;
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new InterruptedIOException("the search was interrupted");
        }
      }
      if (failure != null) {
        throw IOUtils.rethrowAlways(failure);
      }
      return results;
    };
  }
}
