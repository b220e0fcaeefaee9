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
import org.apache.lucene.index.DirectoryReader;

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
  private final PageCache cache = new PageCache();
  private final Snapshots snapshots = new Snapshots();

  public StoredIndex(IndexPorts ports, Embedder embedder) {
    this.ports = ports;
    this.embedder = embedder;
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
    for (int tried = 0; tried < TRIES; tried++) {
      IndexCommit commit = ports.ledger().latest().orElse(null);
      if (commit == null) {
        return new Results(List.of(), false, List.of());
      }
      try {
        return find(query, commit);
      } catch (IOException e) {
        if (reportIfLatest(commit)) {
          throw new OutageException(
              "the search index cannot be read, and is being built again. Try again in a while", e);
        }
      }
    }
    throw changingTooFast();
  }

  private Results find(SearchQuery query, IndexCommit commit) throws IOException {
    try (Snapshot snapshot =
        snapshots.of(
            commit.epoch(),
            () -> DirectoryReader.open(Opening.open(ports.store(), cache, commit)))) {
      Results results = Answer.to(query, snapshot, ports.corpus(), embedder);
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

  /** A commit that cannot be read is damaged, unless another has taken its place. */
  private boolean reportIfLatest(IndexCommit commit) {
    boolean isLatest = ports.ledger().latest().filter(commit::equals).isPresent();
    if (isLatest) {
      ports.queue().accept(IndexTask.check(commit.epoch()));
    }
    return isLatest;
  }

  private static OutageException changingTooFast() {
    return new OutageException("the search index keeps changing while it is read. Try again");
  }
}
