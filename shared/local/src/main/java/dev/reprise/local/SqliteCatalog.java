package dev.reprise.local;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Catalog.Delete;
import dev.reprise.core.port.Catalog.Listing;
import dev.reprise.core.port.Catalog.Order;
import dev.reprise.core.port.Catalog.Put;
import dev.reprise.core.port.Catalog.Row;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** Rows in one SQLite file, which any number of processes can share. */
final class SqliteCatalog implements Catalog, AutoCloseable {
  private static final int FORMAT = 1;
  private static final int BUSY_TIMEOUT_MS = 60_000;
  private static final List<String> SCHEMA =
      List.of(
          """
          CREATE TABLE entries (
            part TEXT NOT NULL, name TEXT NOT NULL, stamp TEXT NOT NULL, body TEXT NOT NULL,
            position TEXT, source_name TEXT, witness TEXT, PRIMARY KEY (part, name))""",
          "CREATE INDEX by_position ON entries (position) WHERE position IS NOT NULL",
          "CREATE INDEX by_source_name ON entries (source_name) WHERE source_name IS NOT NULL",
          "PRAGMA user_version = " + FORMAT);

  private final Path file;
  private final Connection connection;

  private interface Sql<T> {
    T run() throws SQLException;
  }

  private interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** SQLite does not wait for a file that is switching journals, so open one at a time. */
  SqliteCatalog(Path file) {
    this.file = file;
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_TIMEOUT_MS);
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    // On macOS, a plain fsync stops at the drive's cache.
    config.enableFullSync(true);
    // A forgotten voice must not linger in a free page.
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    config.setGetGeneratedKeys(false);
    connection = guarded(() -> config.createConnection("jdbc:sqlite:" + file.toUri()));
    int format = guarded(() -> query("PRAGMA user_version", row -> row.getInt(1))).get(0);
    if (format > FORMAT) {
      close();
      throw new RefusedException(file + " is from a newer Reprise. Upgrade to open it");
    }
    if (format == 0) {
      guarded(() -> transaction(this::createSchema));
    }
  }

  static void preload() {
    try {
      new SQLiteConfig().createConnection("jdbc:sqlite::memory:").close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean createSchema() throws SQLException {
    for (String statement : SCHEMA) {
      execute(statement);
    }
    return true;
  }

  @Override
  public Optional<Row> get(Key key) {
    return guarded(
            () ->
                query(
                    "SELECT * FROM entries WHERE part = ? AND name = ?",
                    SqliteCatalog::row,
                    key.partition(),
                    key.name()))
        .stream()
        .findFirst();
  }

  @Override
  public List<Row> rows(String partition) {
    return guarded(
        () ->
            query(
                "SELECT * FROM entries WHERE part = ? ORDER BY name",
                SqliteCatalog::row,
                partition));
  }

  @Override
  public boolean commit(List<Write> writes) {
    return guarded(() -> transaction(() -> apply(writes)));
  }

  private boolean apply(List<Write> writes) throws SQLException {
    for (Write write : writes) {
      if (!Objects.equals(get(write.key()).map(Row::stamp).orElse(null), write.expected())) {
        return false;
      }
    }
    for (Write write : writes) {
      Key key = write.key();
      if (write instanceof Put put) {
        Optional<Listing> listing = Optional.ofNullable(put.listing());
        execute(
            "REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
            key.partition(),
            key.name(),
            put.row().stamp(),
            put.row().body(),
            listing.map(Listing::position).orElse(null),
            listing.map(Listing::name).orElse(null),
            listing.map(Listing::witness).orElse(null));
      } else if (write instanceof Delete) {
        execute("DELETE FROM entries WHERE part = ? AND name = ?", key.partition(), key.name());
      }
    }
    return true;
  }

  @Override
  public List<Listing> scan(Order order, @Nullable String after, int limit) {
    String column = order == Order.POSITION ? "position" : "source_name";
    return guarded(
        () ->
            query(
                "SELECT part, position, source_name, witness FROM entries WHERE "
                    + column
                    + " > ? ORDER BY "
                    + column
                    + " LIMIT ?",
                row ->
                    Listing.stored(
                        row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
                requireNonNullElse(after, ""),
                limit));
  }

  void emptyLog() {
    guarded(() -> query("PRAGMA wal_checkpoint(TRUNCATE)", row -> row.getInt(1)));
  }

  private static Row row(ResultSet row) throws SQLException {
    return new Row(
        new Key(row.getString("part"), row.getString("name")),
        row.getString("stamp"),
        row.getString("body"));
  }

  private boolean transaction(Sql<Boolean> work) throws SQLException {
    execute("BEGIN IMMEDIATE");
    try {
      boolean applied = work.run();
      execute("COMMIT");
      return applied;
    } catch (SQLException | RuntimeException e) {
      try {
        execute("ROLLBACK");
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  private void execute(String sql, @Nullable Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values).execute();
    }
  }

  private <T> List<T> query(String sql, RowReader<T> reader, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet found = bind(statement, values).executeQuery()) {
      List<T> rows = new ArrayList<>();
      while (found.next()) {
        rows.add(reader.read(found));
      }
      return rows;
    }
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  private synchronized <T> T guarded(Sql<T> work) {
    try {
      return work.run();
    } catch (SQLException e) {
      int code = e.getErrorCode() & 0xff;
      boolean damaged =
          code == SQLiteErrorCode.SQLITE_CORRUPT.code || code == SQLiteErrorCode.SQLITE_NOTADB.code;
      throw damaged
          ? new OutageException(
              file
                  + " is damaged. Restore the library from a backup, or point REPRISE_HOME at a new one",
              e)
          : OutageException.ofDisk("use " + file, e);
    }
  }

  @Override
  public void close() {
    guarded(
        () -> {
          connection.close();
          return true;
        });
  }
}
