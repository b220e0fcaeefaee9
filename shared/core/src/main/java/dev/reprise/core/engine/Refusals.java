package dev.reprise.core.engine;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.state.Document;

/** Why a user cannot do something to a document. */
final class Refusals {
  private Refusals() {}

  static BadInputException unknown() {
    return new BadInputException("there is no such document");
  }

  /** For a document that is not completed. */
  static BadInputException byState(Document document) {
    if (!document.isWanted()) {
      return new BadInputException("it is discarded or deleted. Add it again");
    }
    return new BadInputException(
        document.state().isBusy()
            ? "it is being worked on. Wait until it ends"
            : "it has failed. Retry it first");
  }
}
