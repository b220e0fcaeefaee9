package dev.reprise.core.plan;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A span of the source, with the boundaries inside it, at which an output may split it.
 *
 * @param cuts where a new shot begins, from the span's start up to its end
 * @param speech the stretch whose words belong to it, where that is not its span
 */
public record Window(Span span, List<Boundary> boundaries, List<Long> cuts, @Nullable Span speech) {
  /** The plan of a source without pictures may be stored without cuts. */
  public Window {
    cuts = requireNonNullElse(cuts, List.of());
  }

  public Window(Span span, List<Boundary> boundaries) {
    this(span, boundaries, List.of(), null);
  }

  /** The same for the same span of the same content, wherever it falls in a plan. */
  public String id(String contentId) {
    return Digests.id(contentId, span).substring(0, 16);
  }

  /** Sub-windows that cover this one, none longer than {@code longest}. */
  public List<Span> split(long longest) {
    return split(span, longest);
  }

  /** The same for its speech, which ends in a pause and is never shared with another window. */
  public List<Span> splitSpeech(long longest) {
    if (speech == null) {
      return split(longest);
    }
    return speech.length() == 0 ? List.of() : split(speech, longest);
  }

  /** The span that holds all its sub-windows. */
  public Span reach() {
    return speech == null ? span : span.union(speech);
  }

  private List<Span> split(Span whole, long longest) {
    return Planner.cut(whole, boundaries, new WindowPolicy(longest / 6, longest)).stream()
        .map(Window::span)
        .toList();
  }

  /** The part of each shot that lies in this window. A still picture is one, from 0 to 0. */
  public List<Span> shots() {
    List<Span> shots = new ArrayList<>();
    long start = span.start();
    for (long cut : cuts) {
      if (cut > start) {
        shots.add(new Span(start, cut));
        start = cut;
      }
    }
    shots.add(new Span(start, span.end()));
    return shots;
  }

  /** The same, with each that is longer than {@code longestNs} in equal parts. */
  public List<Span> shots(long longestNs) {
    List<Span> parts = new ArrayList<>();
    for (Span shot : shots()) {
      long count = Math.max(1, (shot.length() + longestNs - 1) / longestNs);
      for (long part = 0; part < count; part++) {
        parts.add(
            new Span(
                shot.start() + shot.length() * part / count,
                shot.start() + shot.length() * (part + 1) / count));
      }
    }
    return parts;
  }
}
