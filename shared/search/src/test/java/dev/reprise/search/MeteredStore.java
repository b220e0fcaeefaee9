package dev.reprise.search;

import dev.reprise.core.Span;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.ObjectStore;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the requests to a store, and can fail one of them. */
final class MeteredStore implements ObjectStore {
  final AtomicLong requests = new AtomicLong();
  final AtomicLong bytesRead = new AtomicLong();

  /** The number of the request that fails. */
  volatile long failAt = -1;

  volatile Runnable beforeNextRead = () -> {};

  private final ObjectStore real;

  MeteredStore(ObjectStore real) {
    this.real = real;
  }

  private void count() {
    if (requests.incrementAndGet() == failAt) {
      throw new OutageException("the store is not answering");
    }
  }

  private Optional<byte[]> read(Supplier<Optional<byte[]>> read) {
    Runnable first = beforeNextRead;
    beforeNextRead = () -> {};
    first.run();
    count();
    Optional<byte[]> found = read.get();
    found.ifPresent(bytes -> bytesRead.addAndGet(bytes.length));
    return found;
  }

  @Override
  public Optional<byte[]> get(String key) {
    return read(() -> real.get(key));
  }

  @Override
  public Optional<byte[]> get(String key, Span range) {
    return read(() -> real.get(key, range));
  }

  @Override
  public void putIfAbsent(String key, byte[] bytes) {
    count();
    real.putIfAbsent(key, bytes);
  }

  @Override
  public List<String> list(String prefix, @Nullable String after, int limit) {
    count();
    return real.list(prefix, after, limit);
  }

  @Override
  public void delete(List<String> keys) {
    count();
    real.delete(keys);
  }
}
