package dev.reprise.search;

import dev.reprise.core.output.Model;
import java.util.Optional;

/** Turns a query into a vector, with the very model generation that made the stored ones. */
public interface Embedder {
  /** Empty if that generation cannot be loaded; its documents are then found by their words. */
  Optional<float[]> embed(Model model, String text);
}
