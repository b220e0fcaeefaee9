package dev.reprise.core.plan;

import dev.reprise.core.Span;
import java.util.List;

/** The windows of a source, in order. A window's place in the list is its ordinal. */
public record Plan(String id, List<Window> windows) {
  /** The ordinal of the window in which a position falls. */
  public int ordinalAt(long position) {
    int low = 0;
    int high = windows.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (windows.get(middle).span().start() <= position) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** Whole shots, however many windows each runs through. */
  public List<Span> shots() {
    List<Long> cuts =
        windows.stream().flatMap(window -> window.cuts().stream()).distinct().toList();
    Span whole = windows.get(0).span().union(windows.get(windows.size() - 1).span());
    return new Window(whole, List.of(), cuts, null).shots();
  }
}
