package dev.reprise.core.recipe;

import dev.reprise.core.Span;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.plan.Window;
import dev.reprise.core.port.Models;
import java.util.List;

/**
 * Stands in for an optional output whose model could not be found. Its pieces fail with the reason.
 * Once the model is there, its generation differs, so the output is computed like any changed one.
 */
record Unavailable(Producer wanted, String model, Models models) implements Producer {
  @Override
  public Object identity() {
    return wanted.identity();
  }

  @Override
  public List<Span> split(Window window, List<Input> inputs) {
    return wanted.split(window, inputs);
  }

  @Override
  public void prepare() {
    throw reason();
  }

  @Override
  public List<Outcome> produce(List<Piece> pieces, Media media) {
    throw reason();
  }

  private RefusedException reason() {
    try {
      models.generation(model);
    } catch (RefusedException | OutageException e) {
      return new RefusedException(Reasons.of(e), e);
    }
    return new RefusedException(model + " was not to be had when this run began. Run it again");
  }
}
