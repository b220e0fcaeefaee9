package dev.reprise.search;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pages of stored files that were read last. An object never changes, so none goes stale. */
final class PageCache {
  static final int PAGE_BYTES = 4096;

  private static final long MOST_BYTES = Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 5);

  private final Map<Page, byte[]> pages = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  /** The page of an object that begins at a byte. */
  record Page(String key, long start) {}

  synchronized byte @Nullable [] get(Page page) {
    return pages.get(page);
  }

  synchronized void put(Page page, byte[] bytes) {
    pages.put(page, bytes);
    if (pages.size() > MOST_BYTES / PAGE_BYTES) {
      pages.remove(pages.keySet().iterator().next());
    }
  }
}
