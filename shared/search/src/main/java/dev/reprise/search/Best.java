package dev.reprise.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.lucene.util.LongHeap;
import org.apache.lucene.util.NumericUtils;

/** The best so many of the entries that it is offered in order. Of equals, it keeps the first. */
final class Best {
  /** A score above its entry's complement, so that one comparison of numbers ranks two. */
  private final LongHeap kept;

  private final int count;
  private float least = Float.NEGATIVE_INFINITY;

  Best(int count) {
    this.count = count;
    kept = new LongHeap(count);
  }

  boolean wouldKeep(float score) {
    return score > least;
  }

  void offer(int entry, float score) {
    if (wouldKeep(score)) {
      keep(entry, score);
    }
  }

  private void keep(int entry, float score) {
    long above = (long) NumericUtils.floatToSortableInt(score) << Integer.SIZE;
    kept.insertWithOverflow(above | Integer.toUnsignedLong(~entry));
    if (kept.size() == count) {
      least = score(kept.top());
    }
  }

  /** Takes out each entry with its score, best first. */
  <T> List<T> drain(BiFunction<Integer, Float, T> as) {
    List<T> all = new ArrayList<>();
    while (kept.size() > 0) {
      long worst = kept.pop();
      all.add(as.apply(~(int) worst, score(worst)));
    }
    Collections.reverse(all);
    return all;
  }

  private static float score(long packed) {
    return NumericUtils.sortableIntToFloat((int) (packed >> Integer.SIZE));
  }
}
