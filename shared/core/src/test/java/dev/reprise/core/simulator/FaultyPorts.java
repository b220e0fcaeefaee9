package dev.reprise.core.simulator;

import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.testing.MemoryBucket;
import dev.reprise.core.testing.MemoryCatalog;
import dev.reprise.core.testing.MemoryStore;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ports of one worker, each call of which goes through the weather and past the referee. */
final class FaultyPorts {
  private FaultyPorts() {}

  record Store(MemoryStore real, Weather weather, Referee referee) implements ObjectStore {
    @Override
    public Optional<byte[]> get(String key) {
      return weather.call(key, () -> Optional.ofNullable(real.objects.get(key)));
    }

    @Override
    public void putIfAbsent(String key, byte[] bytes) {
      weather.write(
          key,
          () -> {
            referee.stored(key, bytes);
            real.putIfAbsent(key, bytes);
          });
    }

    @Override
    public List<String> list(String prefix, @Nullable String after, int limit) {
      return weather.call(prefix, () -> real.list(prefix, after, limit));
    }

    @Override
    public void delete(List<String> keys) {
      weather.write(
          "delete",
          () -> {
            referee.deleting(keys);
            real.delete(keys);
          });
    }
  }

  /** {@code index} is a copy of the catalog that lags, and serves the scans. */
  record Table(
      MemoryCatalog real,
      MemoryCatalog index,
      Deque<List<Write>> lag,
      Weather weather,
      Referee referee,
      Supplier<String> actor)
      implements Catalog {
    @Override
    public Optional<Row> get(Catalog.Key key) {
      return weather.call(key.name(), () -> real.get(key));
    }

    /** As on DynamoDB, others may write between the reading of one row and the next. */
    @Override
    public List<Row> rows(String partition) {
      List<Row> first =
          weather.call(partition, () -> real.rows(partition)).stream().limit(1).toList();
      String last = first.isEmpty() ? "" : first.get(0).key().name();
      return first.isEmpty()
          ? first
          : Stream.concat(
                  first.stream(),
                  real.rows(partition).stream().filter(row -> row.key().name().compareTo(last) > 0))
              .toList();
    }

    @Override
    public boolean commit(List<Write> writes) {
      String writer = actor.get();
      boolean won = weather.write("commit", () -> apply(writes, writer));
      // A client that retries by itself can fail against its own first try.
      return won && !weather.chance(0.02);
    }

    private boolean apply(List<Write> writes, String writer) {
      if (!writes.stream()
          .allMatch(
              write ->
                  Objects.equals(
                      real.get(write.key()).map(Row::stamp).orElse(null), write.expected()))) {
        return false;
      }
      writes.forEach(write -> referee.committing(write, writer));
      lag.add(writes);
      return real.commit(writes);
    }

    @Override
    public List<Listing> scan(Order order, @Nullable String after, int limit) {
      while (!lag.isEmpty() && !weather.chance(0.03)) {
        index.commit(lag.removeFirst());
      }
      return weather.call("scan", () -> index.scan(order, after, limit));
    }
  }

  record Uploads(MemoryBucket real, Weather weather) implements Bucket {
    @Override
    public Optional<Source> current(String name) {
      return weather.call(name, () -> real.current(name));
    }

    @Override
    public boolean exists(Source source) {
      return weather.call(source.version(), () -> real.exists(source));
    }

    @Override
    public SourceBytes open(Source source) {
      return weather.call(source.version(), () -> real.open(source));
    }

    @Override
    public void checkUnchanged(Source source) {}

    @Override
    public Page list(@Nullable String after) {
      return weather.call("list", () -> real.list(after));
    }
  }
}
