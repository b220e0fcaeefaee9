package dev.reprise.core.search;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One whole version of an index in the object store.
 *
 * @param epoch of the writer that made it
 * @param firstEpoch of the writer that last began from nothing
 * @param files by the names that Lucene knows them by
 * @param opening the digest of the object that holds all that it takes to open the files
 * @param rebuiltTo the position that a rebuild has reached, while one is under way
 */
public record IndexCommit(
    long epoch,
    long firstEpoch,
    Map<String, StoredFile> files,
    String opening,
    @Nullable String rebuiltTo) {

  /** A file never changes, and stays under the epoch of the writer that made it. */
  public record StoredFile(long epoch, long bytes) {}
}
