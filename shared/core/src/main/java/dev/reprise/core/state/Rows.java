package dev.reprise.core.state;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Catalog;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Typed rows, and the one place where a commit's three outcomes become two: a write that may have
 * happened is read back, and is either won, lost, or still an {@link OutageException}.
 */
public final class Rows {
  /** Each lost race means that someone else got on, so this is reached only in a stampede. */
  public static final int MAX_RACES = 50;

  private final Catalog catalog;
  private final RandomGenerator random;

  public Rows(Catalog catalog, RandomGenerator random) {
    this.catalog = catalog;
    this.random = random;
  }

  public <T> Optional<Stamped<T>> get(Catalog.Key key, Class<T> type) {
    return catalog.get(key).map(row -> parse(row, type));
  }

  /** Applies a change until it wins. A change that leaves the value equal writes nothing. */
  public <T> T update(Catalog.Key key, Class<T> type, Function<Optional<T>, T> change) {
    for (int race = 0; race < MAX_RACES; race++) {
      Optional<Stamped<T>> before = get(key, type);
      T after = change.apply(before.map(Stamped::value));
      if (before.filter(row -> row.value().equals(after)).isPresent()
          || put(key, after, null, before.orElse(null), List.of()).isPresent()) {
        return after;
      }
    }
    throw tooBusy();
  }

  /** Writes a row if it is still as {@code before}, together with other writes or checks. */
  public <T> Optional<Stamped<T>> put(
      Catalog.Key key,
      T value,
      Catalog.@Nullable Listing listing,
      @Nullable Stamped<?> before,
      List<Catalog.Write> along) {
    Catalog.Put put = write(key, value, listing, before);
    Catalog.Row row = put.row();
    List<Catalog.Write> writes = new ArrayList<>(along);
    writes.add(put);
    boolean won;
    try {
      won = catalog.commit(writes) || landed(row);
    } catch (OutageException e) {
      if (!landed(row)) {
        throw e;
      }
      won = true;
    }
    return won ? Optional.of(new Stamped<>(value, row.stamp())) : Optional.empty();
  }

  /** A write to go along with another. */
  public Catalog.Put write(
      Catalog.Key key,
      Object value,
      Catalog.@Nullable Listing listing,
      @Nullable Stamped<?> before) {
    Catalog.Row row =
        new Catalog.Row(key, HexFormat.of().toHexDigits(random.nextLong()), Versioned.write(value));
    return new Catalog.Put(row, listing, before == null ? null : before.stamp());
  }

  /** Deletes a row if it is still as it was read. */
  public boolean delete(Catalog.Key key, Stamped<?> before) {
    return catalog.commit(List.of(new Catalog.Delete(key, before.stamp())));
  }

  private boolean landed(Catalog.Row row) {
    return catalog.get(row.key()).filter(found -> found.stamp().equals(row.stamp())).isPresent();
  }

  static <T> Stamped<T> parse(Catalog.Row row, Class<T> type) {
    return new Stamped<>(Versioned.read(row.body(), type), row.stamp());
  }

  public static OutageException tooBusy() {
    return new OutageException("too many workers are changing one row of the catalog. Try again");
  }
}
