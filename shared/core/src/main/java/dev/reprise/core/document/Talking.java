package dev.reprise.core.document;

import dev.reprise.core.Span;
import java.util.Arrays;
import java.util.List;

/** One speaker's turns. They are looked up several times for every word, hence the plain loops. */
final class Talking {
  private final List<Diarization.Turn> turns;
  private final long[] startsNs;

  /** {@code turns} are in order of start. */
  Talking(List<Diarization.Turn> turns) {
    this.turns = turns;
    startsNs = turns.stream().mapToLong(Diarization.Turn::startNs).toArray();
  }

  List<Diarization.Turn> touching(Span span) {
    int end = begunBy(span.end());
    int first = end;
    while (first > 0 && turns.get(first - 1).endNs() >= span.start()) {
      first--;
    }
    return turns.subList(first, end);
  }

  long lengthNs(Span within) {
    long lengthNs = 0;
    for (Diarization.Turn turn : touching(within)) {
      lengthNs += turn.span().intersection(within).length();
    }
    return lengthNs;
  }

  long distanceNs(Span span) {
    int next = begunBy(span.end());
    return Math.min(
        next == 0 ? Long.MAX_VALUE : Math.max(0, span.start() - turns.get(next - 1).endNs()),
        next == turns.size() ? Long.MAX_VALUE : startsNs[next] - span.end());
  }

  /** How many turns begin at a time or before it. */
  private int begunBy(long timeNs) {
    int found = Arrays.binarySearch(startsNs, timeNs);
    int count = found < 0 ? -found - 1 : found;
    while (count < startsNs.length && startsNs[count] == timeNs) {
      count++;
    }
    return count;
  }
}
