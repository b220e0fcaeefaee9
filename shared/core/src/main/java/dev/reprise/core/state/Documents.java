package dev.reprise.core.state;

import dev.reprise.core.LaneId;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.error.UnreadableRowException;
import dev.reprise.core.port.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of documents and their lanes. A document's rows share the partition of its id. */
public final class Documents {
  private static final String DOCUMENT_ROW = "document";
  private static final String LANE_ROWS = "lane/";
  private static final int SCAN_PAGE = 1000;

  private final Catalog catalog;
  private final Rows rows;

  public Documents(Catalog catalog, Rows rows) {
    this.catalog = catalog;
    this.rows = rows;
  }

  public Optional<Stamped<Document>> get(String id) {
    return rows.get(key(id), Document.class);
  }

  /** Those that exist, in any order. {@code unreadable} hears of the ones that it passes over. */
  public List<Document> getAll(Set<String> ids, BiConsumer<String, RepriseException> unreadable) {
    List<Document> found = new ArrayList<>();
    for (Catalog.Row row :
        catalog.getAll(ids.stream().map(Documents::key).collect(Collectors.toSet()))) {
      try {
        found.add(Rows.parse(row, Document.class).value());
      } catch (UnreadableRowException e) {
        unreadable.accept(row.key().partition(), e);
      }
    }
    return found;
  }

  public Optional<Snapshot> snapshot(String id) {
    Stamped<Document> document = null;
    List<Stamped<Lane>> lanes = new ArrayList<>();
    for (Catalog.Row row : catalog.rows(id)) {
      if (row.key().name().equals(DOCUMENT_ROW)) {
        document = Rows.parse(row, Document.class);
      } else if (row.key().name().startsWith(LANE_ROWS)) {
        lanes.add(Rows.parse(row, Lane.class));
      }
    }
    return document == null ? Optional.empty() : Optional.of(new Snapshot(document, lanes));
  }

  /** Writes a document, and its witness with it, if its row is still as {@code before}. */
  public boolean replace(@Nullable Stamped<Document> before, Document after) {
    return replace(before, after, List.of());
  }

  /** The same, in one commit with other writes. */
  public boolean replace(
      @Nullable Stamped<Document> before, Document after, List<Catalog.Write> along) {
    return rows.put(key(after.id()), after, listing(after), before, along).isPresent();
  }

  public static Catalog.Listing listing(Document document) {
    return new Catalog.Listing(
        document.id(), document.position(), document.name(), Versioned.write(Witness.of(document)));
  }

  public boolean delete(Stamped<Document> tombstone) {
    return rows.delete(key(tombstone.value().id()), tombstone);
  }

  /** Applies a change until it wins, or leaves the document equal. Empty if there is none. */
  public Optional<Document> update(String id, UnaryOperator<Document> change) {
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Stamped<Document> before = get(id).orElse(null);
      if (before == null) {
        return Optional.empty();
      }
      Document after = change.apply(before.value());
      if (after.equals(before.value()) || replace(before, after)) {
        return Optional.of(after);
      }
    }
    throw Rows.tooBusy();
  }

  public Optional<Stamped<Lane>> lane(String document, LaneId id) {
    return rows.get(key(document, id), Lane.class);
  }

  /** Writes a lane if both its row and the document's are still as they were read. */
  public Optional<Stamped<Lane>> replaceLane(
      Stamped<Document> document, @Nullable Stamped<Lane> before, Lane after) {
    return rows.put(
        key(document.value().id(), after.id()), after, null, before, List.of(unchanged(document)));
  }

  /** The fence for a write to another row. */
  public static Catalog.Check unchanged(Stamped<Document> document) {
    return new Catalog.Check(key(document.value().id()), document.stamp());
  }

  /** The lanes must belong to closed runs, whose rows no longer change. */
  public void deleteLanes(String document, List<Stamped<Lane>> lanes) {
    for (Stamped<Lane> lane : lanes) {
      rows.delete(key(document, lane.value().id()), lane);
    }
  }

  /** Every document's listing after a given value, read a page at a time as it is needed. */
  public Stream<Catalog.Listing> listings(Catalog.Order order, @Nullable String after) {
    return Stream.iterate(
            catalog.scan(order, after, SCAN_PAGE),
            page -> !page.isEmpty(),
            page ->
                page.size() < SCAN_PAGE
                    ? List.of()
                    : catalog.scan(order, order.of(page.get(page.size() - 1)), SCAN_PAGE))
        .flatMap(List::stream);
  }

  private static Catalog.Key key(String id) {
    return new Catalog.Key(id, DOCUMENT_ROW);
  }

  private static Catalog.Key key(String document, LaneId lane) {
    return new Catalog.Key(document, LANE_ROWS + lane.path());
  }
}
