package dev.reprise.api;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.core.state.Document;
import java.util.Optional;

/** The library that the API serves. The defaults suit one whose workers run elsewhere. */
public interface Site {
  Engine engine();

  Uploads uploads();

  SearchIndex index();

  /** Sees to it that the workers have the models for a request. */
  default void supply(Request request) {}

  /** Why this process's own workers have given up on a document. */
  default Optional<String> trouble(String document) {
    return Optional.empty();
  }

  /** Has them take it up again. */
  default void forgive(String document) {}

  /**
   * Clears away what the engine does not know of, once the index has let go of a purged document.
   */
  default void purged(Document document) {
    index().expunge();
  }
}
