package dev.reprise.core.export;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;

/** Hands out some results in order, while other threads work on a bounded number of the next. */
final class ReadAhead<T> {
  private final Iterator<Callable<T>> waiting;
  private final Queue<ForkJoinTask<T>> begun = new ArrayDeque<>();

  ReadAhead(List<Callable<T>> reads, int most) {
    waiting = reads.iterator();
    for (int i = 0; i < most; i++) {
      beginAnother();
    }
  }

  T next() {
    beginAnother();
    return begun.remove().join();
  }

  private void beginAnother() {
    if (waiting.hasNext()) {
      begun.add(ForkJoinTask.adapt(waiting.next()).fork());
    }
  }
}
