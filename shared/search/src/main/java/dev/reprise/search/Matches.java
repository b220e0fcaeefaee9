package dev.reprise.search;

import java.io.IOException;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** Tells which of a segment's entries match a query. It must be asked in their order. */
final class Matches {
  private final @Nullable TwoPhaseIterator check;
  private final DocIdSetIterator possible;
  private int next = -1;

  /** Nothing matches a query that is null. */
  Matches(@Nullable Weight query, LeafReaderContext leaf) throws IOException {
    Scorer scorer = query == null ? null : query.scorer(leaf);
    check = scorer == null ? null : scorer.twoPhaseIterator();
    possible = check == null ? all(scorer) : check.approximation();
  }

  static DocIdSetIterator all(@Nullable Scorer scorer) {
    return scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
  }

  /** Reads nothing, and for most queries rules out most entries. */
  boolean mayHave(int entry) {
    return next <= entry;
  }

  boolean have(int entry) throws IOException {
    if (next < entry) {
      next = possible.advance(entry);
    }
    return next == entry && (check == null || check.matches());
  }
}
