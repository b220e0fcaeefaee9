package dev.reprise.outputs.insight;

import static dev.reprise.outputs.Rounding.rounded;

import dev.reprise.core.Span;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Place;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Piece;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * The {@code cooccurrence} insight: the entities and objects that come in the same stretches. Two
 * that are both seen must also share a shot.
 */
final class Cooccurrence {
  static final Kind KIND =
      WholeInsight.of(
          Insight.COOCCURRENCE,
          Cooccurrence::tell,
          Insight.ENTITIES.kind(),
          Insight.OBJECT_ENTITIES.kind());

  private static final int MOST = 100;

  record Member(String name, String type) {}

  /** {@code together} counts stretches that have both; {@code share} is of those with either. */
  record Pair(Member first, Member second, int together, double share) {}

  /** The most often together come first. */
  record Value(List<Pair> pairs) {}

  private Cooccurrence() {}

  private static Object tell(Piece whole) {
    List<Timelines.Presence> all = Timelines.presences(whole);
    if (all.isEmpty()) {
      return Insight.COOCCURRENCE.withoutInput();
    }
    List<BitSet> stretches = all.stream().map(one -> stretches(one.places())).toList();
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      for (int j = i + 1; j < all.size(); j++) {
        BitSet both = (BitSet) stretches.get(i).clone();
        both.and(stretches.get(j));
        if (!both.isEmpty() && all.get(i).isSeen() && all.get(j).isSeen()) {
          both = stretches(shared(all.get(i).places(), all.get(j).places()));
        }
        int together = both.cardinality();
        if (together > 0) {
          double either =
              stretches.get(i).cardinality() + stretches.get(j).cardinality() - together;
          pairs.add(
              new Pair(
                  member(all.get(i)), member(all.get(j)), together, rounded(together / either)));
        }
      }
    }
    return new Value(
        pairs.stream()
            .sorted(
                Comparator.comparingInt(Pair::together).thenComparingDouble(Pair::share).reversed())
            .limit(MOST)
            .toList());
  }

  private static Member member(Timelines.Presence presence) {
    return new Member(presence.name(), presence.type());
  }

  /** Where two lists of shots, each in order, overlap. A still picture's has no length. */
  private static List<Place> shared(List<Place> some, List<Place> others) {
    List<Place> shared = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < some.size() && j < others.size()) {
      Span one = some.get(i).span();
      Span other = others.get(j).span();
      if (one.equals(other) || (one.start() < other.end() && other.start() < one.end())) {
        shared.add(Place.of(one.intersection(other), /* inText= */ false));
      }
      if (one.end() <= other.end()) {
        i++;
      } else {
        j++;
      }
    }
    return shared;
  }

  private static BitSet stretches(List<Place> places) {
    BitSet stretches = new BitSet();
    for (Place place : places) {
      long length = Wording.stretch(place.isInText());
      Span span = place.span();
      stretches.set(
          (int) (span.start() / length),
          (int) (Math.max(span.start(), span.end() - 1) / length) + 1);
    }
    return stretches;
  }
}
