package dev.reprise.core.plan;

import dev.reprise.core.Span;
import java.util.ArrayList;
import java.util.List;

/** Cuts a span into windows that are as long as the policy allows and end at good boundaries. */
public final class Planner {
  public static final int VERSION = 1;

  /**
   * What ending a window at zero length would cost, in boundary strength. A model pays for a whole
   * window however full it is, so only a much better boundary is worth a much shorter window.
   */
  private static final double SHORTNESS_COST = 2.0;

  private Planner() {}

  /** The boundaries come in order of position. */
  public static List<Window> cut(Span whole, List<Boundary> boundaries, WindowPolicy policy) {
    List<Window> windows = new ArrayList<>();
    long start = whole.start();
    int first = 0;
    do {
      while (first < boundaries.size() && boundaries.get(first).at() <= start) {
        first++;
      }
      List<Boundary> ahead = boundaries.subList(first, boundaries.size());
      long end = end(new Span(start, whole.end()), ahead, policy);
      List<Boundary> inside = ahead.stream().takeWhile(boundary -> boundary.at() < end).toList();
      windows.add(new Window(new Span(start, end), inside));
      start = end;
    } while (start < whole.end());
    return windows;
  }

  private static long end(Span rest, List<Boundary> ahead, WindowPolicy policy) {
    if (rest.length() <= policy.max()) {
      return rest.end();
    }
    long earliest = rest.start() + policy.min();
    // Leave enough for the last window, so that it is no scrap of a word.
    long latest =
        Math.max(earliest, Math.min(rest.start() + policy.max(), rest.end() - policy.min()));
    // When two windows hold the rest, filling the first saves nothing.
    long fullEnough = Math.min(latest, rest.end() - policy.max());
    long best = latest;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (Boundary boundary : ahead) {
      if (boundary.at() > latest) {
        break;
      }
      double unused =
          boundary.at() >= fullEnough ? 0 : (latest - boundary.at()) / (double) policy.max();
      double score = boundary.strength() - SHORTNESS_COST * unused;
      if (boundary.at() >= earliest && score >= bestScore) {
        best = boundary.at();
        bestScore = score;
      }
    }
    return best;
  }
}
