package dev.reprise.core.plan;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a span into few windows that end at good boundaries. It weighs the whole span at once, so
 * one window ends early where that lets the next reach a pause.
 */
public final class Planner {
  public static final int VERSION = 2;

  /** Costs are whole numbers, so that equal ones compare as equal on any path. */
  private static final int NO_BOUNDARY_COST = 1000;

  /**
   * A model pays for a whole window however full it is, but one more is cheaper than a cut through
   * a word.
   */
  private static final int WINDOW_COST = 500;

  /** The cheapest windows that are known to lead from the start to {@code end}. */
  private record Route(long end, long cost, @Nullable Route before) {
    Route to(Boundary next) {
      long weakness = Math.round(NO_BOUNDARY_COST * (1 - next.strength()));
      return new Route(next.at(), cost + WINDOW_COST + weakness, this);
    }
  }

  private Planner() {}

  /** The boundaries come in order of position. */
  public static List<Window> cut(Span whole, List<Boundary> boundaries, WindowPolicy policy) {
    Deque<Window> windows = new ArrayDeque<>();
    for (Route route = cheapest(whole, boundaries, policy);
        route.before() != null;
        route = route.before()) {
      Span span = new Span(route.before().end(), route.end());
      windows.addFirst(
          new Window(span, List.copyOf(Boundary.within(boundaries, span.start() + 1, span.end()))));
    }
    return List.copyOf(windows);
  }

  private static Route cheapest(Span whole, List<Boundary> boundaries, WindowPolicy policy) {
    NavigableMap<Long, Route> reached = new TreeMap<>();
    Route route = new Route(whole.start(), 0, null);
    do {
      for (Boundary end : ends(new Span(route.end(), whole.end()), boundaries, policy)) {
        // Of equals the later wins, which fills the earlier windows.
        reached.merge(
            end.at(), route.to(end), (known, found) -> found.cost <= known.cost ? found : known);
      }
      route = requireNonNull(reached.pollFirstEntry()).getValue();
    } while (route.end() < whole.end());
    return route;
  }

  /** Where the first window of the rest may end. */
  private static List<Boundary> ends(Span rest, List<Boundary> boundaries, WindowPolicy policy) {
    if (rest.length() <= policy.max()) {
      return List.of(new Boundary(rest.end(), 1));
    }
    long earliest = rest.start() + Math.max(1, policy.min());
    // Leave enough for the last window, so that it is no scrap of a word.
    long latest =
        Math.max(earliest, Math.min(rest.start() + policy.max(), rest.end() - policy.min()));
    List<Boundary> within = Boundary.within(boundaries, earliest, latest + 1);
    return within.isEmpty() ? List.of(new Boundary(latest, 0)) : within;
  }
}
