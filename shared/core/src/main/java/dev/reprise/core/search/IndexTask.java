package dev.reprise.core.search;

import org.jspecify.annotations.Nullable;

/**
 * A hint for the writer of an index that is kept in the object store.
 *
 * @param document the one to follow
 * @param epoch of the commit in which a reader met damage
 */
public record IndexTask(Kind kind, @Nullable String document, @Nullable Long epoch) {
  public static final IndexTask TIDY = new IndexTask(Kind.TIDY, null, null);
  public static final IndexTask REBUILD = new IndexTask(Kind.REBUILD, null, null);

  /** What the writer is asked to do. */
  public enum Kind {
    /** Index what the document's row says by then. */
    FOLLOW,
    /** Go on with a rebuild or, if there is none, erase deleted entries. */
    TIDY,
    REBUILD,
    /** Check every byte, and start afresh if one is wrong. */
    CHECK
  }

  public static IndexTask follow(String document) {
    return new IndexTask(Kind.FOLLOW, document, null);
  }

  public static IndexTask check(long epoch) {
    return new IndexTask(Kind.CHECK, null, epoch);
  }
}
