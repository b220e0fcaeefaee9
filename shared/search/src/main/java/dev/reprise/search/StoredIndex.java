package dev.reprise.search;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.search.Embedder;
import dev.reprise.core.search.IndexCommit;
import dev.reprise.core.search.IndexPorts;
import dev.reprise.core.search.IndexTask;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.core.search.SearchQuery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The index in an object store, where nothing runs while it is idle. Queries read it by range.
 * Changes are queued for the {@link StoredIndexWriter}.
 */
public final class StoredIndex implements SearchIndex {
  /** Of speech. Beyond it a cold query takes too long to fetch the sketches. */
  public static final int SERVED_HOURS = 5000;

  /** A writer deletes files as soon as it has replaced them, even under a query. */
  private static final int TRIES = 4;

  private final IndexPorts ports;
  private final Embedder embedder;
  private final long preloadBytes;
  private final PageCache cache = new PageCache();
  private final Snapshots snapshots = new Snapshots();
  private volatile @Nullable Known known;

  /** The commit that the last query was answered from. */
  private record Known(IndexCommit commit, Preloader preloader) {}

  /** One that fetches only what each query needs. */
  public StoredIndex(IndexPorts ports, Embedder embedder) {
    this(ports, embedder, 0);
  }

  /** From the second query on, an index of up to {@code preloadBytes} is brought into memory. */
  public StoredIndex(IndexPorts ports, Embedder embedder, long preloadBytes) {
    this.ports = ports;
    this.embedder = embedder;
    this.preloadBytes = preloadBytes;
    LuceneLog.silence();
  }

  @Override
  public void follow(Change change) {
    ports.queue().accept(IndexTask.follow(change.document()));
  }

  @Override
  public void rebuild() {
    ports.queue().accept(IndexTask.REBUILD);
  }

  @Override
  public void expunge() {
    ports.queue().accept(IndexTask.TIDY);
  }

  @Override
  public void tidy() {
    if (ports.ledger().isTidyDue()) {
      expunge();
    }
  }

  @Override
  public Results find(SearchQuery query) {
    Known last = known;
    return Optional.ofNullable(last == null ? null : findIfLatest(query, last))
        .orElseGet(() -> findInLatest(query));
  }

  /** Saves a round trip, by asking whether the commit is still the latest while it is searched. */
  private @Nullable Results findIfLatest(SearchQuery query, Known last) {
    IOSupplier<List<Boolean>> isLatest =
        Parallel.POOL.start(List.of(last.commit()), this::isLatest);
    try {
      Parallel reads = last.preloader().isDone() ? Parallel.NONE : Parallel.POOL;
      Results results = last.preloader().beside(() -> find(query, last.commit(), reads));
      return isLatest.get().get(0) ? results : null;
    } catch (IOException e) {
      return null;
    }
  }

  private Results findInLatest(SearchQuery query) {
    known = null;
    for (int tried = 0; tried < TRIES; tried++) {
      IndexCommit commit = ports.ledger().latest().orElse(null);
      if (commit == null) {
        return new Results(List.of(), false, List.of());
      }
      try {
        Results results = find(query, commit, Parallel.POOL);
        known = new Known(commit, new Preloader(ports.store(), cache, commit, preloadBytes));
        return results;
      } catch (IOException e) {
        if (reportIfLatest(commit)) {
          throw new OutageException(
              "the search index cannot be read, and is being built again. Try again in a while", e);
        }
      }
    }
    throw changingTooFast();
  }

  private Results find(SearchQuery query, IndexCommit commit, Parallel reads) throws IOException {
    try (Snapshot snapshot =
        snapshots.of(
            commit.epoch(),
            () -> DirectoryReader.open(Opening.open(ports.store(), cache, commit)))) {
      Results results = QueryRun.to(query, snapshot, reads, ports.corpus(), embedder);
      if (commit.rebuiltTo() == null) {
        return results;
      }
      List<String> notes = new ArrayList<>(results.notes());
      notes.add("the search index is being built, so hits may be missing");
      return new Results(results.hits(), results.more(), notes);
    }
  }

  @Override
  public boolean verify() {
    for (int tried = 0; tried < TRIES; tried++) {
      IndexCommit commit = ports.ledger().latest().orElse(null);
      if (commit == null || StoredDirectory.isIntact(ports.store(), commit)) {
        return true;
      }
      if (reportIfLatest(commit)) {
        return false;
      }
    }
    throw changingTooFast();
  }

  private boolean isLatest(IndexCommit commit) {
    return ports.ledger().latest().filter(commit::equals).isPresent();
  }

  /** A commit that cannot be read is damaged, unless another has taken its place. */
  private boolean reportIfLatest(IndexCommit commit) {
    boolean isLatest = isLatest(commit);
    if (isLatest) {
      ports.queue().accept(IndexTask.check(commit.epoch()));
    }
    return isLatest;
  }

  private static OutageException changingTooFast() {
    return new OutageException("the search index keeps changing while it is read. Try again");
  }
}
