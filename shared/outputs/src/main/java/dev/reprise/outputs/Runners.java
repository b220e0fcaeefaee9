package dev.reprise.outputs;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.output.Model;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loaded models of one sort, shared by all lanes. Loading one closes others that are long unused.
 */
public final class Runners<T> {
  private static final int KEPT = 2;

  /** A folder of files would otherwise wait for an unreachable hub once for each. */
  private static final Duration FAILURE_MEMORY = Duration.ofSeconds(20);

  private final Function<Model, T> open;
  private final Consumer<T> close;
  private final LinkedHashMap<Model, Slot> slots =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  public Runners(Function<Model, T> open, Consumer<T> close) {
    this.open = open;
    this.close = close;
  }

  public <R> R use(Model model, Function<T, R> work) {
    Slot slot = enter(model);
    try {
      return work.apply(slot.runner(model));
    } finally {
      slot.users.decrementAndGet();
    }
  }

  private synchronized Slot enter(Model model) {
    Slot slot = slots.computeIfAbsent(model, unused -> new Slot());
    slot.users.incrementAndGet();
    for (Iterator<Slot> eldest = slots.values().iterator();
        slots.size() > KEPT && eldest.hasNext(); ) {
      Slot other = eldest.next();
      if (other.users.get() == 0) {
        eldest.remove();
        other.unload();
      }
    }
    return slot;
  }

  private final class Slot {
    private final AtomicInteger users = new AtomicInteger();
    private @Nullable T runner;
    private @Nullable RepriseException failure;
    private long failedAtNs;

    synchronized T runner(Model model) {
      if (runner != null) {
        return runner;
      }
      if (failure != null && System.nanoTime() - failedAtNs < FAILURE_MEMORY.toNanos()) {
        throw failure;
      }
      try {
        runner = open.apply(model);
        return runner;
      } catch (OutageException | RefusedException e) {
        failure = e;
        failedAtNs = System.nanoTime();
        throw e;
      }
    }

    synchronized void unload() {
      if (runner != null) {
        close.accept(runner);
      }
    }
  }
}
