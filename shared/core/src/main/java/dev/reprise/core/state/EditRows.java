package dev.reprise.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Times;
import dev.reprise.core.document.Correction;
import dev.reprise.core.document.Edits;
import dev.reprise.core.document.Names;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names and corrections. Nothing could rebuild them, so they are rows, which no sweep of bodies
 * reaches. They change only in one commit with their document's row.
 */
public final class EditRows {
  /** All documents' names share a partition, which is the list of known voices. */
  private static final String VOICES = "voices";

  private static final long SLICE_NS = 30 * 60 * Times.SECOND_NS;

  /** DynamoDB takes 400 KB in an item, and 4 MB in a transaction. */
  private static final int MOST_ROW_BYTES = 380_000;

  private static final int MOST_COMMIT_BYTES = 3_500_000;

  private final Catalog catalog;
  private final Rows rows;

  private record Slice(List<Correction> corrections) {}

  public EditRows(Catalog catalog, Rows rows) {
    this.catalog = catalog;
    this.rows = rows;
  }

  public Edits of(Document document) {
    if (document.edited() == null || document.edited().erased()) {
      return Edits.NONE;
    }
    return new Edits(
        rows.get(namesKey(document.id()), Names.class).map(Stamped::value).orElse(Names.NONE),
        catalog.rows(partition(document.id())).stream()
            .flatMap(row -> Rows.parse(row, Slice.class).value().corrections().stream())
            .toList());
  }

  /** The names confirmed in each document, by its id. */
  public Map<String, Names> allNames() {
    Map<String, Names> names = new LinkedHashMap<>();
    for (Catalog.Row row : catalog.rows(VOICES)) {
      names.put(row.key().name(), Rows.parse(row, Names.class).value());
    }
    return names;
  }

  /**
   * The writes that make a document's rows hold some edits.
   *
   * @throws BadInputException if one commit cannot take them
   */
  public List<Catalog.Write> writes(String document, Edits edits) {
    Map<Catalog.Key, Object> wanted = new LinkedHashMap<>();
    Map<Catalog.Key, Catalog.Row> present = new HashMap<>();
    for (Catalog.Row row : all(document)) {
      present.put(row.key(), row);
      wanted.put(
          row.key(), row.key().equals(namesKey(document)) ? Names.NONE : new Slice(List.of()));
    }
    if (!edits.names().names().isEmpty()) {
      wanted.put(namesKey(document), edits.names());
    }
    edits.corrections().stream()
        .collect(Collectors.groupingBy(each -> Document.sortable(each.span().start() / SLICE_NS)))
        .forEach(
            (slice, own) ->
                wanted.put(new Catalog.Key(partition(document), slice), new Slice(own)));
    List<Catalog.Write> writes = new ArrayList<>();
    long total = 0;
    for (Map.Entry<Catalog.Key, Object> entry : wanted.entrySet()) {
      Catalog.Row before = present.get(entry.getKey());
      Catalog.Put put =
          rows.write(
              entry.getKey(),
              entry.getValue(),
              null,
              before == null ? null : new Stamped<>(before, before.stamp()));
      int bytes = put.row().body().getBytes(UTF_8).length;
      total += bytes;
      // All must fit in one commit, changed or not, as a copy takes them in one.
      if (bytes > MOST_ROW_BYTES
          || total > MOST_COMMIT_BYTES
          || wanted.size() >= Catalog.MAX_WRITES) {
        throw new BadInputException(
            "those are more corrections than one document can keep. Split the recording");
      }
      if (before == null || !before.body().equals(put.row().body())) {
        writes.add(put);
      }
    }
    return writes;
  }

  /** Deletes a document's rows, if they have been erased. */
  public void deleteErased(String id, Documents documents) {
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Stamped<Document> document = documents.get(id).orElse(null);
      Edited edited = document == null ? null : document.value().edited();
      List<Catalog.Row> left = edited != null && edited.erased() ? all(id) : List.of();
      if (document == null || left.isEmpty()) {
        return;
      }
      List<Catalog.Write> writes = new ArrayList<>(List.of(Documents.unchanged(document)));
      left.stream()
          .limit(Catalog.MAX_WRITES - 1)
          .forEach(row -> writes.add(new Catalog.Delete(row.key(), row.stamp())));
      catalog.commit(writes);
    }
    throw Rows.tooBusy();
  }

  private List<Catalog.Row> all(String document) {
    return Stream.concat(
            catalog.get(namesKey(document)).stream(), catalog.rows(partition(document)).stream())
        .toList();
  }

  private static Catalog.Key namesKey(String document) {
    return new Catalog.Key(VOICES, document);
  }

  private static String partition(String document) {
    return "corrections-" + document;
  }
}
