package dev.reprise.search;

import dev.reprise.core.Span;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The pages of stored files that were read last. An object never changes, so none goes stale. */
final class PageCache {
  static final int PAGE_BYTES = 4096;

  private final Map<Page, byte[]> pages = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
  private long mostBytes = Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 5);

  /** The page of an object that begins at a byte. */
  record Page(String key, long start) {}

  synchronized byte @Nullable [] get(Page page) {
    return pages.get(page);
  }

  synchronized void put(Page page, byte[] bytes) {
    pages.put(page, bytes);
    if (pages.size() > mostBytes / PAGE_BYTES) {
      pages.remove(pages.keySet().iterator().next());
    }
  }

  /** The range begins where a page does. */
  synchronized boolean holds(String key, Span range) {
    return LongStream.iterate(range.start(), at -> at < range.end(), at -> at + PAGE_BYTES)
        .allMatch(at -> pages.containsKey(new Page(key, at)));
  }

  synchronized void keepOnly(Set<String> keys) {
    pages.keySet().removeIf(page -> !keys.contains(page.key()));
  }

  /** From now on it may hold at least so much. */
  synchronized void makeRoom(long bytes) {
    mostBytes = Math.max(mostBytes, bytes);
  }
}
