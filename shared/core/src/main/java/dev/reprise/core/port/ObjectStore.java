package dev.reprise.core.port;

import dev.reprise.core.Span;
import dev.reprise.core.error.OutageException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Immutable objects under keys of lower-case letters, digits, dots, dashes and slashes. Any call
 * may throw {@link OutageException}, after which a write may or may not have happened, but never in
 * part.
 */
public interface ObjectStore {
  Optional<byte[]> get(String key);

  /** The bytes of a range that is not empty, or as many of them as the object has. */
  default Optional<byte[]> get(String key, Span range) {
    return get(key)
        .map(
            bytes ->
                Arrays.copyOfRange(
                    bytes,
                    (int) Math.min(range.start(), bytes.length),
                    (int) Math.min(range.end(), bytes.length)));
  }

  /** Durable on return. An object that is already there is left as it is. */
  void putIfAbsent(String key, byte[] bytes);

  /** Up to {@code limit} keys below a prefix that ends in a slash, in order, after a given key. */
  List<String> list(String prefix, @Nullable String after, int limit);

  /** Keys that hold nothing are passed over. */
  void delete(List<String> keys);
}
