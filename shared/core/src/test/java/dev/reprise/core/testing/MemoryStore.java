package dev.reprise.core.testing;

import dev.reprise.core.port.ObjectStore;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An object store whose bytes tests can reach into. */
public final class MemoryStore implements ObjectStore {
  public final NavigableMap<String, byte[]> objects = new TreeMap<>();
  public final List<String> reads = new ArrayList<>();
  public long bytesWritten;

  @Override
  public synchronized Optional<byte[]> get(String key) {
    reads.add(key);
    return Optional.ofNullable(objects.get(key));
  }

  @Override
  public synchronized void putIfAbsent(String key, byte[] bytes) {
    bytesWritten += bytes.length;
    objects.putIfAbsent(key, bytes.clone());
  }

  @Override
  public synchronized List<String> list(String prefix, @Nullable String after, int limit) {
    return objects.tailMap(prefix).keySet().stream()
        .takeWhile(key -> key.startsWith(prefix))
        .filter(key -> after == null || key.compareTo(after) > 0)
        .limit(limit)
        .toList();
  }

  @Override
  public synchronized void delete(List<String> keys) {
    keys.forEach(objects::remove);
  }

  public List<String> keysWith(String part) {
    return objects.keySet().stream().filter(key -> key.contains(part)).toList();
  }

  public void alter(String key) {
    byte[] bytes = objects.get(key).clone();
    bytes[bytes.length / 2]++;
    objects.put(key, bytes);
  }
}
