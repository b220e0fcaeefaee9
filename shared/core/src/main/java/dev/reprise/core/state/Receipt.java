package dev.reprise.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Span;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One output's result for one window or sub-window: a value, or a failure that has used up its
 * attempts.
 *
 * @param output the output id
 * @param reads for a derived output, the digest of the values that it read
 * @param presented in a published part, the value as readers see it, where that differs
 * @param ordinal in a published part, its window, where that is not the one that its start falls in
 */
public record Receipt(
    String output,
    Span span,
    int subIndex,
    @Nullable String reads,
    int attempts,
    @Nullable JsonNode value,
    @Nullable JsonNode presented,
    @Nullable Failure failure,
    @Nullable Integer ordinal) {
  public static final int ALLOWED_ATTEMPTS = 3;

  /**
   * Why there is no value.
   *
   * @param round the document's round of attempts; a retry starts the next
   * @param died whether the window killed its worker
   */
  public record Failure(String message, int round, boolean died) {}

  /** All that decides reuse, within one content id. */
  public record Key(String output, Span span, int subIndex, @Nullable String reads) {
    /** Media decides a value by its span alone, whichever window that is part of. */
    public Key {
      subIndex = reads == null ? 0 : subIndex;
    }

    public static Key of(String output, Piece piece) {
      return new Key(output, piece.span(), piece.subIndex(), piece.reads());
    }
  }

  public Key key() {
    return new Key(output, span, subIndex, reads);
  }

  /** Deaths may have had another cause, such as a machine short of memory. */
  public boolean deservesLastChance() {
    return failure != null && failure.died() && attempts <= ALLOWED_ATTEMPTS;
  }

  public @Nullable JsonNode shown() {
    return presented != null ? presented : value;
  }

  /** As it goes into a published part. */
  public Receipt published(Piece piece, Producer producer, @Nullable Integer window) {
    JsonNode shown = value == null ? null : producer.present(value);
    return new Receipt(
        output,
        span,
        piece.subIndex(),
        reads,
        attempts,
        value,
        Objects.equals(shown, value) ? null : shown,
        failure,
        window);
  }
}
