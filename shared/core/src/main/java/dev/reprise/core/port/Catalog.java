package dev.reprise.core.port;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.error.OutageException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Small rows that change only by conditional writes. Any call may throw {@link OutageException},
 * after which a commit may or may not have happened, but never in part.
 */
public interface Catalog {
  int MAX_WRITES = 100;

  /** Sees every commit that has returned. */
  Optional<Row> get(Key key);

  /** Those of some rows that exist, in any order. Each is as fresh as {@link #get}. */
  default List<Row> getAll(Set<Key> keys) {
    return keys.stream().flatMap(key -> get(key).stream()).toList();
  }

  /**
   * The rows of one partition, by name. Each is as fresh as {@link #get}; the set is no snapshot.
   */
  List<Row> rows(String partition);

  /**
   * Makes all the writes or none, durably. No two may name one key.
   *
   * @return false if a condition failed, which can be against this call's own first try
   */
  boolean commit(List<Write> writes);

  /**
   * Up to {@code limit} listings after a given value, in the order of its UTF-8 bytes; fewer only
   * at the end. Listings may lag behind their rows.
   */
  List<Listing> scan(Order order, @Nullable String after, int limit);

  /** Where a row is. */
  record Key(String partition, String name) {}

  /** A row. Its stamp is new with every write, so a stamp that was replaced never comes back. */
  record Row(Key key, String stamp, String body) {}

  /** A document's entry in the audit index. Both position and name are unique. */
  record Listing(String document, String position, String name, String witness) {
    /**
     * From what a catalog holds. If a field is missing, the witness is left blank and so cannot be
     * read, which spoils this listing and not the scan.
     */
    public static Listing stored(
        String document,
        @Nullable String position,
        @Nullable String name,
        @Nullable String witness) {
      return position != null && name != null && witness != null
          ? new Listing(document, position, name, witness)
          : new Listing(
              document, requireNonNullElse(position, ""), requireNonNullElse(name, document), "");
    }
  }

  /** The orders of the audit index. */
  enum Order {
    POSITION,
    NAME;

    public String of(Listing listing) {
      return this == POSITION ? listing.position() : listing.name();
    }
  }

  /** One part of a commit, which holds only if the row has the expected stamp. */
  sealed interface Write {
    Key key();

    /** Null when the row must not exist. */
    @Nullable String expected();
  }

  /** Replaces a row, together with its listing. */
  record Put(Row row, @Nullable Listing listing, @Nullable String expected) implements Write {
    @Override
    public Key key() {
      return row.key();
    }
  }

  /** Removes a row and its listing. */
  record Delete(Key key, String expected) implements Write {}

  /** Changes nothing. */
  record Check(Key key, String expected) implements Write {}
}
