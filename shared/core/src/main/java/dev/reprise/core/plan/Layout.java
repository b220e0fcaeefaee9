package dev.reprise.core.plan;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.output.Detector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Makes a source's windows from the detectors' signals: their spans, shots and speech. */
public final class Layout {
  /** How far from a window's end its speech may end. */
  private static final long REACH_NS = 2 * Times.SECOND_NS;

  /** These two are in boundary strength: for all of the reach, and for outgrowing a window. */
  private static final double DISTANCE_COST = 0.1;

  private static final double OVERFLOW_COST = 0.1;

  private final WindowPolicy policy;
  private final List<Boundary> fused;
  private final List<Boundary> pauses;
  private final List<Boundary> cuts;
  private final boolean followsPausesAlone;

  private Layout(List<Signal> signals, WindowPolicy policy) {
    this.policy = policy;
    fused = Fusion.of(signals);
    pauses = found(signals, Detector.SILENCE);
    cuts = found(signals, Detector.CUT);
    followsPausesAlone = fused.equals(pauses) && policy.min() < policy.max();
  }

  public static List<Window> windows(Span whole, List<Signal> signals, WindowPolicy policy) {
    return new Layout(signals, policy).windows(whole);
  }

  private static List<Boundary> found(List<Signal> signals, String detector) {
    return signals.stream()
        .filter(signal -> signal.detector().equals(detector))
        .flatMap(signal -> signal.boundaries().stream())
        .toList();
  }

  private List<Window> windows(Span whole) {
    List<Window> windows = new ArrayList<>();
    long speechStart = whole.start();
    for (Window step : Planner.cut(whole, fused, policy.withoutOverlap())) {
      long end = step.span().end();
      Span span = new Span(Math.max(whole.start(), step.span().start() - policy.overlap()), end);
      Span speech = new Span(speechStart, end == whole.end() ? end : pauseNear(end, speechStart));
      Span reach = span.union(speech);
      windows.add(
          new Window(
              span,
              Boundary.within(pauses.isEmpty() ? fused : pauses, reach.start() + 1, reach.end()),
              Boundary.within(cuts, span.start(), end).stream().map(Boundary::at).toList(),
              speech.equals(span) ? null : speech));
      speechStart = speech.end();
    }
    return windows;
  }

  /** A window that ends at a cut, or on the clock, may end within a word. Its speech must not. */
  private long pauseNear(long end, long speechStart) {
    if (followsPausesAlone && !Boundary.within(pauses, end, end + 1).isEmpty()) {
      return Math.max(speechStart, end);
    }
    return Boundary.within(pauses, Math.max(speechStart, end - REACH_NS), end + REACH_NS).stream()
        .max(
            Comparator.comparingDouble(
                pause ->
                    pause.strength()
                        - DISTANCE_COST * Math.abs(pause.at() - end) / REACH_NS
                        - (pause.at() - speechStart > policy.max() ? OVERFLOW_COST : 0)))
        .map(Boundary::at)
        .orElse(Math.max(speechStart, end));
  }
}
