package dev.reprise.core.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sources that come and go by themselves, so that the audit compares the catalog with them. */
public interface Bucket extends Sources {
  /** One request's worth of the watched objects after a key, in the order of their UTF-8 bytes. */
  Page list(@Nullable String after);

  /** The latest version of a key, which is not a delete marker. */
  record Entry(String name, long size, String version, String tag, long modifiedMs) {}

  /**
   * Some entries, or none.
   *
   * @param next the last key that this page accounts for; null at the end of the bucket
   */
  record Page(List<Entry> entries, @Nullable String next) {
    public static final Comparator<String> KEY_ORDER =
        Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned);
  }
}
