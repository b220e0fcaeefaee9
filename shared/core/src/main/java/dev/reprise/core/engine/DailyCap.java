package dev.reprise.core.engine;

import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Stamped;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Counts the hours of media that begin to be enriched each day, in UTC. A source that begins is
 * finished, so the cap can be passed by one source's length.
 */
final class DailyCap {
  private static final Catalog.Key KEY = new Catalog.Key("library", "spending");

  /** The rest is kept for new uploads. */
  private static final double BACKGROUND_SHARE = 0.8;

  private final Context context;

  private record Spending(long day, long mediaNs) {}

  DailyCap(Context context) {
    this.context = context;
  }

  boolean isOpen(boolean background) {
    return charge(0, background).isPresent();
  }

  /** The write that counts some media, to go with the write that starts it; empty at the cap. */
  Optional<List<Catalog.Write>> charge(long mediaNs, boolean background) {
    Duration cap = context.tuning().dailyCap();
    if (cap == null) {
      return Optional.of(List.of());
    }
    long today = Duration.ofMillis(context.nowMs()).toDays();
    Stamped<Spending> before = context.rows().get(KEY, Spending.class).orElse(null);
    Spending spent =
        before != null && before.value().day() >= today ? before.value() : new Spending(today, 0);
    if (spent.mediaNs() >= cap.toNanos() * (background ? BACKGROUND_SHARE : 1)) {
      return Optional.empty();
    }
    return Optional.of(
        List.of(
            context
                .rows()
                .write(KEY, new Spending(spent.day(), spent.mediaNs() + mediaNs), null, before)));
  }
}
