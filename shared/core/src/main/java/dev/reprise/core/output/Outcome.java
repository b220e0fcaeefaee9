package dev.reprise.core.output;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.Reasons;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What came of one piece. */
public sealed interface Outcome {
  /** Any record that can be written as JSON. */
  record Value(Object value) implements Outcome {}

  /** A failure on this input, in one line. It spends an attempt. */
  record Failed(String message) implements Outcome {}

  /** For producers that gain nothing from a batch. */
  static List<Outcome> ofEach(List<Piece> pieces, Function<Piece, Object> compute) {
    List<Outcome> outcomes = new ArrayList<>();
    for (Piece piece : pieces) {
      try {
        outcomes.add(new Value(compute.apply(piece)));
      } catch (BadInputException e) {
        outcomes.add(new Failed(Reasons.of(e)));
      }
    }
    return outcomes;
  }
}
