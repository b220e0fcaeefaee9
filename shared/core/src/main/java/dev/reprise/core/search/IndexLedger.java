package dev.reprise.core.search;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Stamped;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The row that says which files are the search index, and fences its writers.
 *
 * <p>A writer claims the row, which gives it a higher epoch than any before. It stores its new
 * files under that epoch, and commits only if nobody has claimed the row since. A later commit can
 * thus reach only the files of this one, and of later epochs: whatever else has an epoch up to a
 * commit's own can be deleted at any time.
 */
public final class IndexLedger {
  private static final Catalog.Key KEY = new Catalog.Key("library", "index");

  /** Longer than any writer lives, and shorter than any grace period. */
  private static final long TIDY_AFTER_MS = Duration.ofHours(1).toMillis();

  private final Rows rows;
  private final InstantSource clock;

  /**
   * @param epoch the time of the latest claim, or just after the one before it
   * @param tidyAtMs when to erase the entries and files that writers have left behind, or zero
   */
  record Head(long epoch, @Nullable IndexCommit commit, long tidyAtMs) {}

  public IndexLedger(Catalog catalog, RandomGenerator random, InstantSource clock) {
    rows = new Rows(catalog, random);
    this.clock = clock;
  }

  public Optional<IndexCommit> latest() {
    return head().map(Head::commit);
  }

  public boolean isTidyDue() {
    Head head = head().orElse(null);
    IndexCommit commit = head == null ? null : head.commit();
    return head == null
        || commit == null
        || commit.rebuiltTo() != null
        || (head.tidyAtMs() != 0 && head.tidyAtMs() <= clock.millis());
  }

  /** Fences every earlier writer. */
  public Claim claim() {
    return claimAfter(rows.get(KEY, Head.class).orElse(null));
  }

  private Optional<Head> head() {
    return rows.get(KEY, Head.class).map(Stamped::value);
  }

  /** Epochs follow the clock, so that none comes back even if the row is lost. */
  private Claim claimAfter(@Nullable Stamped<Head> before) {
    Head old = before == null ? new Head(0, null, 0) : before.value();
    long nowMs = clock.millis();
    Head claimed =
        new Head(
            Math.max(old.epoch() + 1, nowMs),
            old.commit(),
            old.tidyAtMs() == 0 ? nowMs + TIDY_AFTER_MS : old.tidyAtMs());
    return new Claim(put(claimed, before), old.epoch() + TIDY_AFTER_MS <= nowMs);
  }

  private Stamped<Head> put(Head head, @Nullable Stamped<Head> before) {
    return rows.put(KEY, head, null, before, List.of())
        .orElseThrow(() -> new OutageException("another writer has the search index. Try again"));
  }

  /** One writer's turn. Its calls throw {@link OutageException} once another has claimed. */
  public final class Claim {
    private final Stamped<Head> held;
    private final boolean alone;

    /** {@code alone} is whether all earlier writers must have ended. */
    private Claim(Stamped<Head> held, boolean alone) {
      this.held = held;
      this.alone = alone;
    }

    public long epoch() {
      return held.value().epoch();
    }

    public @Nullable IndexCommit base() {
      return held.value().commit();
    }

    /** The same turn under a new epoch, for a second try at the files. */
    public Claim renew() {
      return claimAfter(held);
    }

    /** {@code tidied} is whether the commit has just been rid of all deleted entries. */
    public void commit(IndexCommit commit, boolean tidied) {
      long tidyAtMs = held.value().tidyAtMs();
      if (tidied) {
        // A fenced writer that is still alive may yet store a file.
        tidyAtMs = alone ? 0 : clock.millis() + TIDY_AFTER_MS;
      }
      put(new Head(epoch(), commit, tidyAtMs), held);
    }
  }
}
