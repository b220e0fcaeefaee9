package dev.reprise.core.engine;

import dev.reprise.core.Span;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What the lanes of one step compute. Every stage but publish is worked through this. */
interface Step {
  /** What its receipts are about; receipts about anything else are never looked at. */
  String subject();

  List<Job> jobs(SourceMedia media);

  /** The span that holds every piece of these units. Later units never have earlier spans. */
  Span span(int from, int to);

  Holdings holdings();

  /** Whether a terminal failure of a job that is not optional leaves nothing to publish. */
  default boolean isVital() {
    return false;
  }

  /**
   * One output, or one piece of the engine's own work that is checkpointed like an output.
   *
   * @param kind null for the engine's own work, which is not counted
   * @param optional whether the document is of use without it
   * @param pieces of a unit
   */
  record Job(
      String name,
      String id,
      @Nullable String kind,
      boolean optional,
      Producer producer,
      IntFunction<List<Piece>> pieces) {}

  /** How many slices of a given length cover a whole; one at least. */
  static int slices(long whole, long length) {
    return (int) Math.max(1, (whole + length - 1) / length);
  }

  static Span slice(int number, long whole, long length) {
    return new Span(number * length, Math.min(whole, (number + 1) * length));
  }
}
