package dev.reprise.core.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Span;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.plan.Window;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes one output's values. A value depends on its own piece alone, never on the others in its
 * batch. Several threads may use one producer.
 */
public interface Producer {
  /** The settings that decide the values, in a normal form. They go into the output id. */
  default Object identity() {
    return List.of();
  }

  /** How many windows make a good batch. */
  default int pageSize() {
    return 1;
  }

  /** Roughly what a window takes on one core. It sizes lanes and estimates, and nothing else. */
  default Duration windowWork() {
    return Duration.ofMillis(30);
  }

  /** A window's sub-windows. Loads no model and reads no media. */
  default List<Span> split(Window window, List<Input> inputs) {
    return List.of(window.span());
  }

  /**
   * The frames that {@link #produce} will ask {@link Media#pictures} for, decided by the span
   * alone. Only pieces that have yet to be computed are asked, and one decode serves all outputs.
   */
  default Frames frames(Span piece) {
    return Frames.NONE;
  }

  /**
   * Loads what {@link #produce} needs, so that a slow download is never blamed on a window.
   *
   * @throws RefusedException if the model cannot serve this output
   */
  default void prepare() {}

  /**
   * One outcome for each piece. An outage, or a fault of the source or the store, is passed on.
   * Anything else that it throws has the batch halved, until the piece to blame stands alone.
   */
  List<Outcome> produce(List<Piece> pieces, Media media);

  /** A stored value as readers see it. This can change with no new inference. */
  default JsonNode present(JsonNode value) {
    return value;
  }

  /** A remark on a value, such as {@code no_speech}, which the status counts. */
  default @Nullable String remark(JsonNode value) {
    return null;
  }

  /**
   * For an output that a user has forced, and so has a new id: one that recalls no earlier work.
   */
  default Producer afresh(String outputId) {
    return this;
  }
}
