package dev.reprise.core.insight;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import org.jspecify.annotations.Nullable;

/** Where something is: a span of time, or of a text's bytes. */
public record Place(
    @Nullable Long startNs,
    @Nullable Long endNs,
    @Nullable Long startByte,
    @Nullable Long endByte) {
  public static Place of(Span span, boolean inText) {
    return inText
        ? new Place(null, null, span.start(), span.end())
        : new Place(span.start(), span.end(), null, null);
  }

  public boolean isInText() {
    return startByte != null;
  }

  public Span span() {
    return isInText()
        ? new Span(requireNonNull(startByte), requireNonNull(endByte))
        : new Span(requireNonNull(startNs), requireNonNull(endNs));
  }

  /** Its start, as people read it. */
  public String label() {
    return isInText() ? "byte " + startByte : Times.clock(span().start());
  }
}
