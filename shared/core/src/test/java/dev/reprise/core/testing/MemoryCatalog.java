package dev.reprise.core.testing;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A catalog in maps. */
public final class MemoryCatalog implements Catalog {

  public final Map<String, SortedMap<String, Row>> partitions = new TreeMap<>();
  private final Map<Key, Listing> listings = new HashMap<>();
  private final Map<Order, NavigableMap<String, Listing>> orders =
      Map.of(Order.POSITION, new TreeMap<>(), Order.NAME, new TreeMap<>(Bucket.Page.KEY_ORDER));

  @Override
  public synchronized Optional<Row> get(Key key) {
    return Optional.ofNullable(partitions.get(key.partition())).map(rows -> rows.get(key.name()));
  }

  @Override
  public synchronized List<Row> rows(String partition) {
    return List.copyOf(partitions.getOrDefault(partition, Collections.emptySortedMap()).values());
  }

  @Override
  public synchronized boolean commit(List<Write> writes) {
    assertThat(writes.size()).isLessThanOrEqualTo(MAX_WRITES);
    if (!writes.stream()
        .allMatch(
            write ->
                Objects.equals(get(write.key()).map(Row::stamp).orElse(null), write.expected()))) {
      return false;
    }
    for (Write write : writes) {
      if (write instanceof Put put) {
        partitions
            .computeIfAbsent(put.key().partition(), unused -> new TreeMap<>())
            .put(put.key().name(), put.row());
        list(put.key(), put.listing());
      } else if (write instanceof Delete) {
        partitions.get(write.key().partition()).remove(write.key().name());
        partitions.remove(write.key().partition(), Map.of());
        list(write.key(), null);
      }
    }
    return true;
  }

  private void list(Key key, @Nullable Listing listing) {
    Listing old = listing == null ? listings.remove(key) : listings.put(key, listing);
    orders.forEach(
        (order, sorted) -> {
          Optional.ofNullable(old).map(order::of).ifPresent(sorted::remove);
          Optional.ofNullable(listing).ifPresent(added -> sorted.put(order.of(added), added));
        });
  }

  @Override
  public synchronized List<Listing> scan(Order order, @Nullable String after, int limit) {
    List<Listing> page = new ArrayList<>();
    for (Iterator<Listing> rest =
            orders.get(order).tailMap(requireNonNullElse(after, ""), false).values().iterator();
        rest.hasNext() && page.size() < limit; ) {
      page.add(rest.next());
    }
    return page;
  }
}
