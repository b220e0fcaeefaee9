package dev.reprise.core.engine;

import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Walks the bucket's listing and the catalog's side by side, in the order of their keys. */
final class BucketMerge extends Spliterators.AbstractSpliterator<BucketMerge.Pair> {
  /** What each side has under a name. Both are null where a page of the bucket ends. */
  record Pair(String name, Bucket.@Nullable Entry entry, Catalog.@Nullable Listing listing) {}

  private final Bucket bucket;
  private final Iterator<Catalog.Listing> listings;
  private final Deque<Bucket.Entry> entries = new ArrayDeque<>();
  private Catalog.@Nullable Listing listing;
  private @Nullable String pageEnd;
  private boolean needsPage = true;

  private BucketMerge(Context context, Bucket bucket, @Nullable String after) {
    super(Long.MAX_VALUE, Spliterator.ORDERED);
    this.bucket = bucket;
    listings = context.documents().listings(Catalog.Order.NAME, after).iterator();
    pageEnd = after;
  }

  static Stream<Pair> pairs(Context context, Bucket bucket, @Nullable String after) {
    return StreamSupport.stream(new BucketMerge(context, bucket, after), false);
  }

  @Override
  public boolean tryAdvance(Consumer<? super Pair> action) {
    if (needsPage) {
      Bucket.Page page = bucket.list(pageEnd);
      entries.addAll(page.entries());
      pageEnd = page.next();
      needsPage = false;
    }
    if (listing == null && listings.hasNext()) {
      listing = listings.next();
    }
    Bucket.Entry entry = entries.peekFirst();
    String upTo = entry != null ? entry.name() : pageEnd;
    int order =
        listing == null
            ? 1
            : upTo == null ? -1 : Bucket.Page.KEY_ORDER.compare(listing.name(), upTo);
    if (listing != null && order <= 0) {
      action.accept(new Pair(listing.name(), order == 0 ? entries.pollFirst() : null, listing));
      listing = null;
    } else if (entry != null) {
      action.accept(new Pair(entry.name(), entries.removeFirst(), null));
    } else if (pageEnd != null) {
      // So that a long stretch of keys that are not watched still moves the cursor.
      action.accept(new Pair(pageEnd, null, null));
      needsPage = true;
    } else {
      return false;
    }
    return true;
  }
}
