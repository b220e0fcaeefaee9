package dev.reprise.search;

import dev.reprise.core.Span;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.search.IndexCommit;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.lucene.util.IOSupplier;

/**
 * Brings all of one commit into the cache, a share with each query, so that later queries fetch
 * nothing. No thread does it between queries, because Lambda freezes a function then.
 */
final class Preloader {
  private static final int RUN_BYTES = 4 << 20;

  /** A query that fetches its own pages waits about as long for those. */
  private static final int RUNS_PER_QUERY = 8;

  private final StoredDirectory directory;
  private final Queue<Run> rest = new ConcurrentLinkedQueue<>();
  private volatile boolean willHoldAll;

  private record Run(String key, Span range) {}

  /** It fetches nothing if the commit is larger than {@code mostBytes}. */
  Preloader(ObjectStore store, PageCache cache, IndexCommit commit, long mostBytes) {
    directory = new StoredDirectory(store, cache, commit.files());
    Map<String, Long> sizes = Keys.sizes(commit);
    cache.keepOnly(sizes.keySet());
    if (sizes.values().stream().mapToLong(size -> size).sum() > mostBytes) {
      return;
    }
    willHoldAll = true;
    cache.makeRoom(mostBytes);
    sizes.forEach(
        (key, size) -> {
          for (long from = 0; from < size; from += RUN_BYTES) {
            Span range = new Span(from, Math.min(size, from + RUN_BYTES));
            if (!cache.holds(key, range)) {
              rest.add(new Run(key, range));
            }
          }
        });
  }

  /** Whether a query will find all of its pages in the cache. */
  boolean isDone() {
    return willHoldAll && rest.isEmpty();
  }

  /** Does some work, and meanwhile fetches the next share. */
  <T> T beside(IOSupplier<T> work) throws IOException {
    List<Run> share =
        Stream.generate(rest::poll).limit(RUNS_PER_QUERY).filter(Objects::nonNull).toList();
    IOSupplier<?> fetching = Parallel.POOL.start(share, this::fetch);
    try {
      return work.get();
    } finally {
      fetching.get();
    }
  }

  /** A run that fails is left to the queries that need its pages, and fails no other. */
  private boolean fetch(Run run) {
    try {
      directory.fetch(run.key(), run.range());
      return true;
    } catch (IOException | OutageException e) {
      willHoldAll = false;
      return false;
    }
  }
}
