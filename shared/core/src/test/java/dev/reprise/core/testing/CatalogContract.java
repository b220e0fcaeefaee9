package dev.reprise.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Catalog.Check;
import dev.reprise.core.port.Catalog.Delete;
import dev.reprise.core.port.Catalog.Listing;
import dev.reprise.core.port.Catalog.Order;
import dev.reprise.core.port.Catalog.Put;
import dev.reprise.core.port.Catalog.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What every catalog must do. */
public abstract class CatalogContract {
  private static final Catalog.Key ONE = new Catalog.Key("p", "one");
  private static final Catalog.Key TWO = new Catalog.Key("p", "two");

  /** A new, empty catalog. */
  protected abstract Catalog catalog();

  private static Put put(Catalog.Key key, String stamp, @Nullable String expected) {
    return new Put(new Row(key, stamp, "'body' of \"" + stamp + "\" 日本語 🎙"), null, expected);
  }

  private static Put listed(
      String document, String position, String name, @Nullable String expected) {
    return new Put(
        new Row(new Catalog.Key(document, "document"), position, "{}"),
        new Listing(document, position, name, "witness of " + name),
        expected);
  }

  @Test
  public void createsARowOnlyOnce() {
    Catalog catalog = catalog();

    assertThat(catalog.commit(List.of(put(ONE, "a", null)))).isTrue();
    assertThat(catalog.commit(List.of(put(ONE, "b", null)))).isFalse();
    assertThat(catalog.get(ONE)).contains(put(ONE, "a", null).row());
    assertThat(catalog.get(TWO)).isEmpty();
  }

  @Test
  public void replacesAndDeletesOnlyTheStampThatWasRead() {
    Catalog catalog = catalog();
    catalog.commit(List.of(put(ONE, "a", null)));

    assertThat(catalog.commit(List.of(put(ONE, "b", "a")))).isTrue();
    assertThat(catalog.commit(List.of(put(ONE, "c", "a")))).isFalse();
    assertThat(catalog.commit(List.of(new Delete(ONE, "a")))).isFalse();
    assertThat(catalog.commit(List.of(new Delete(ONE, "b")))).isTrue();
    assertThat(catalog.commit(List.of(put(ONE, "d", "b"))))
        .as("a stalled writer brings back a deleted row")
        .isFalse();
    assertThat(catalog.get(ONE)).isEmpty();
  }

  @Test
  public void commitsAllWritesOrNone() {
    Catalog catalog = catalog();
    catalog.commit(List.of(put(ONE, "a", null)));

    assertThat(catalog.commit(List.of(put(TWO, "b", null), new Check(ONE, "stale")))).isFalse();
    assertThat(
            catalog.commit(
                List.of(put(TWO, "b", null), new Check(new Catalog.Key("q", "none"), "a"))))
        .isFalse();
    assertThat(catalog.rows("p")).extracting(Row::stamp).containsExactly("a");
    assertThat(catalog.commit(List.of(put(TWO, "b", null), new Check(ONE, "a")))).isTrue();
    assertThat(catalog.rows("p")).extracting(Row::stamp).containsExactly("a", "b");
    assertThat(catalog.commit(List.of(new Delete(ONE, "a"), new Delete(TWO, "b")))).isTrue();
    assertThat(catalog.rows("p")).isEmpty();
  }

  @Test
  public void readsAPartitionOfSeveralMegabytesInOrder() {
    Catalog catalog = catalog();
    List<Row> rows =
        IntStream.range(10, 22)
            .mapToObj(i -> new Row(new Catalog.Key("p", "lane/" + i), "s", "x".repeat(200_000)))
            .toList();
    for (int i = rows.size() - 1; i >= 0; i--) {
      catalog.commit(List.of(new Put(rows.get(i), null, null)));
    }
    catalog.commit(List.of(put(new Catalog.Key("pp", "other"), "s", null)));

    assertThat(catalog.rows("p")).isEqualTo(rows);
  }

  @Test
  public void readsManyRowsAtOnce() {
    Catalog catalog = catalog();
    catalog.commit(List.of(put(ONE, "a", null), put(TWO, "b", null)));
    Set<Catalog.Key> keys = new HashSet<>(Set.of(ONE, TWO));
    IntStream.range(0, 250).forEach(i -> keys.add(new Catalog.Key("missing " + i, "one")));

    assertThat(catalog.getAll(keys)).extracting(Row::stamp).containsExactlyInAnyOrder("a", "b");
    assertThat(catalog.getAll(Set.of())).isEmpty();
  }

  @Test
  public void scansListingsInBothOrders() {
    Catalog catalog = catalog();
    // In UTF-16 the last two would change places.
    List<String> names = List.of("B", "a", "a b", "a/b", "é", "\uFF21", "🎙");
    for (int i = 0; i < names.size(); i++) {
      catalog.commit(List.of(listed("d" + i, "position-" + (9 - i), names.get(i), null)));
    }
    catalog.commit(List.of(put(ONE, "unlisted", null)));

    assertThat(catalog.scan(Order.NAME, null, 100)).extracting(Listing::name).isEqualTo(names);
    assertThat(catalog.scan(Order.NAME, "a", 2))
        .extracting(Listing::name)
        .containsExactly("a b", "a/b");
    assertThat(catalog.scan(Order.POSITION, "position-6", 100))
        .extracting(Listing::document)
        .containsExactly("d2", "d1", "d0");
    assertThat(catalog.scan(Order.POSITION, "position-8", 1))
        .containsExactly(listed("d0", "position-9", "B", null).listing());
  }

  @Test
  public void aListingFollowsItsRow() {
    Catalog catalog = catalog();
    catalog.commit(List.of(listed("d", "1", "name", null)));
    catalog.commit(List.of(listed("d", "2", "name", "1")));

    assertThat(catalog.scan(Order.POSITION, null, 10))
        .extracting(Listing::position)
        .containsExactly("2");

    catalog.commit(List.of(new Delete(new Catalog.Key("d", "document"), "2")));
    assertThat(catalog.scan(Order.NAME, null, 10)).isEmpty();
  }
}
