package dev.reprise.core.output;

import dev.reprise.core.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window or sub-window to compute.
 *
 * @param inputs for a derived output, the values that it reads in that window, or in the whole
 *     document
 * @param reads their digest, or null if the output reads the source
 */
public record Piece(Span span, int subIndex, List<Input> inputs, @Nullable String reads) {
  public static Piece of(Span span) {
    return new Piece(span, 0, List.of(), null);
  }
}
