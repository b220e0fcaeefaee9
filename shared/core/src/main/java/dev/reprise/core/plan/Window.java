package dev.reprise.core.plan;

import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import java.util.List;

/** A span of the source, with the boundaries inside it, at which an output may split it. */
public record Window(Span span, List<Boundary> boundaries) {
  /** The same for the same span of the same content, wherever it falls in a plan. */
  public String id(String contentId) {
    return Digests.id(contentId, span).substring(0, 16);
  }

  /** Sub-windows that cover this one, none longer than {@code longest}. */
  public List<Span> split(long longest) {
    return Planner.cut(span, boundaries, new WindowPolicy(longest / 6, longest)).stream()
        .map(Window::span)
        .toList();
  }
}
