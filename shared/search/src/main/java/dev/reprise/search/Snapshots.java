package dev.reprise.search;

import java.io.IOException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the latest commit open from one query to the next. */
final class Snapshots {
  private @Nullable Object commit;
  private @Nullable Snapshot latest;

  /** {@code open} is called only if {@code wanted} differs from the commit that is open. */
  synchronized Snapshot of(Object wanted, IOSupplier<DirectoryReader> open) throws IOException {
    if (latest == null || !wanted.equals(commit)) {
      Snapshot next = new Snapshot(open.get(), latest);
      forget();
      latest = next;
      commit = wanted;
    }
    return latest.share();
  }

  synchronized void forget() throws IOException {
    if (latest != null) {
      latest.close();
      latest = null;
    }
  }
}
