package dev.reprise.core.output;

import dev.reprise.core.Span;
import java.util.List;

/** A window or sub-window to compute, with the values that the output reads in that window. */
public record Piece(Span span, int subIndex, List<Input> inputs) {
  public static Piece of(Span span) {
    return new Piece(span, 0, List.of());
  }
}
