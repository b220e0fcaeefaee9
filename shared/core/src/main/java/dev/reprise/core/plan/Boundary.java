package dev.reprise.core.plan;

import java.util.Collections;
import java.util.List;

/** A good place to end a window, with a strength from 0 to 1. */
public record Boundary(long at, double strength) {
  /** Those of an ordered list that lie from {@code start} up to, but not at, {@code end}. */
  static List<Boundary> within(List<Boundary> ordered, long start, long end) {
    return ordered.subList(before(ordered, start), before(ordered, Math.max(start, end)));
  }

  private static int before(List<Boundary> ordered, long position) {
    // Nothing compares as equal, so the search ends where the position would be inserted.
    return ~Collections.binarySearch(
        ordered, new Boundary(position, 0), (each, key) -> each.at < key.at ? -1 : 1);
  }
}
