package dev.reprise.search;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.search.IndexCommit;
import dev.reprise.core.search.IndexLedger;
import dev.reprise.core.search.IndexPorts;
import dev.reprise.core.search.IndexTask;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes one commit of a {@link StoredIndex} for a batch of tasks. It reads each document after it
 * has claimed the index, so tasks may come late, twice and in any order.
 */
public final class StoredIndexWriter {
  /** New publications get their turn between the steps of a rebuild. */
  private static final long REBUILD_STEP_MS = 30_000;

  private static final String START = "";

  private final IndexPorts ports;
  private final Path scratch;
  private final PageCache cache = new PageCache();

  /** {@code scratch} is a folder for this writer alone. */
  public StoredIndexWriter(IndexPorts ports, Path scratch) {
    this.ports = ports;
    this.scratch = scratch;
  }

  /**
   * Does all of the tasks, or queues what is left of them.
   *
   * @throws OutageException if they should be delivered again
   */
  public synchronized void work(List<IndexTask> tasks) {
    IndexLedger.Claim claim = ports.ledger().claim();
    IndexCommit base = claim.base();
    try {
      if (base == null || isReportedAndDamaged(base, tasks)) {
        new Turn(claim, null, tasks).take();
        return;
      }
      try {
        new Turn(claim, base, tasks).take();
      } catch (IOException e) {
        // Lucene may report a read that failed as a file that is corrupt.
        if (!IndexEditor.meansDamage(e) || StoredDirectory.isIntact(ports.store(), base)) {
          throw e;
        }
        new Turn(claim.renew(), null, tasks).take();
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("write the search index", e);
    }
  }

  private boolean isReportedAndDamaged(IndexCommit base, List<IndexTask> tasks) {
    return tasks.stream()
            .map(IndexTask::epoch)
            .anyMatch(epoch -> epoch != null && epoch >= base.firstEpoch())
        && !StoredDirectory.isIntact(ports.store(), base);
  }

  private final class Turn {
    private final IndexLedger.Claim claim;
    private final @Nullable IndexCommit base;
    private final Set<String> followed = new TreeSet<>();
    private final boolean tidying;
    private @Nullable String rebuiltTo;

    /** {@code base} is null to begin from nothing. */
    Turn(IndexLedger.Claim claim, @Nullable IndexCommit base, List<IndexTask> tasks) {
      this.claim = claim;
      this.base = base;
      tasks.stream().map(IndexTask::document).filter(Objects::nonNull).forEach(followed::add);
      rebuiltTo = (base == null || tasks.contains(IndexTask.REBUILD)) ? START : base.rebuiltTo();
      tidying = START.equals(rebuiltTo) || tasks.contains(IndexTask.TIDY);
    }

    void take() throws IOException {
      Map<String, IndexCommit.StoredFile> files = base == null ? Map.of() : base.files();
      StoredDirectory stored =
          base == null
              ? new StoredDirectory(ports.store(), cache, files)
              : Opening.open(ports.store(), cache, base);
      boolean holdsDeleted;
      try (Overlay overlay = Overlay.over(stored, files, scratch)) {
        try (IndexEditor editor = new IndexEditor(overlay, base == null)) {
          edit(editor);
          holdsDeleted = editor.commit();
        }
        files = overlay.upload(ports.store(), claim.epoch());
      }
      IndexCommit commit =
          new IndexCommit(
              claim.epoch(),
              base == null ? claim.epoch() : base.firstEpoch(),
              files,
              Opening.write(ports.store(), cache, claim.epoch(), files),
              rebuiltTo);
      boolean done = rebuiltTo == null && !holdsDeleted;
      claim.commit(commit, tidying && done);
      ports
          .store()
          .delete(Keys.spent(ports.store().list(Keys.ALL, null, Integer.MAX_VALUE), commit));
      if (tidying && !done) {
        ports.queue().accept(IndexTask.TIDY);
      }
    }

    private void edit(IndexEditor editor) throws IOException {
      for (String document : followed) {
        editor.refresh(document, ports.corpus());
      }
      if (tidying && rebuiltTo != null) {
        rebuildSome(editor);
      } else if (tidying) {
        editor.expunge();
      }
    }

    private void rebuildSome(IndexEditor editor) throws IOException {
      long stopAtMs = ports.clock().millis() + REBUILD_STEP_MS;
      Iterator<Catalog.Listing> rest =
          ports.corpus().after(START.equals(rebuiltTo) ? null : rebuiltTo).iterator();
      while (rest.hasNext()) {
        Catalog.Listing listing = rest.next();
        if (!followed.contains(listing.document())) {
          editor.refresh(listing.document(), ports.corpus());
        }
        rebuiltTo = listing.position();
        if (ports.clock().millis() >= stopAtMs) {
          return;
        }
      }
      if (base != null) {
        editor.refreshUnlisted(ports.corpus());
      }
      rebuiltTo = null;
    }
  }
}
