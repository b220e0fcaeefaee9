package dev.reprise.outputs.insight;

import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.output.Piece;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The stored vectors of a document's passages, asked for in the order of their spans. */
final class Meanings {
  private final List<Map.Entry<Span, Passage>> passages;
  private final int dimensions;
  private int first;

  /** With {@code spoken}, without the passages that name what was seen, which have no phrases. */
  Meanings(Piece whole, boolean spoken) {
    passages =
        WholeInsight.read(whole, Passage.KIND, Passage.class).stream()
            .filter(passage -> !spoken || !passage.getValue().spans().isEmpty())
            .sorted(Comparator.comparingLong(passage -> passage.getKey().start()))
            .toList();
    dimensions = passages.isEmpty() ? 0 : passages.get(0).getValue().floats().length;
  }

  /** The direction of the passages that overlap a span; all zeros if none does. */
  float[] of(Span span) {
    while (first < passages.size() && passages.get(first).getKey().end() < span.start()) {
      first++;
    }
    float[] sum = new float[dimensions];
    for (int i = first;
        i < passages.size() && passages.get(i).getKey().start() <= span.end();
        i++) {
      Span other = passages.get(i).getKey();
      long shared = Math.min(span.end(), other.end()) - Math.max(span.start(), other.start());
      if (shared > 0 || (shared == 0 && span.length() == 0)) {
        Sums.add(sum, passages.get(i).getValue().floats(), (shared + 1.0) / (span.length() + 1));
      }
    }
    return Sums.unit(sum);
  }
}
