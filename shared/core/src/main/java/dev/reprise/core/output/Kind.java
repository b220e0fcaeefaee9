package dev.reprise.core.output;

import dev.reprise.core.error.RefusedException;
import dev.reprise.core.recipe.Settings;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A kind of output, such as {@code transcribe}. Nothing here runs a model. */
public interface Kind {
  /** Gives the model that a key of the output's settings names. */
  interface ModelKeys {
    Model named(String key, String defaultName);
  }

  String name();

  /** The form of this kind that an output's settings select, such as one for another medium. */
  default Kind variant(Settings settings, ModelKeys models) {
    return this;
  }

  /** Raised when equal settings and models would give other values. */
  int version();

  Medium reads();

  /** The kinds that {@code from} may name. */
  default Set<String> inputKinds() {
    return Set.of();
  }

  /**
   * Whether a derived output reads the whole document at once. It then has one piece, over the
   * source's extent, with all the values of each output in {@code from}, in order. With no value to
   * read it has none. Only another such kind can read it.
   */
  default boolean readsWhole() {
    return false;
  }

  /**
   * A kind that a derived one reads without its being listed. It is given the same settings and
   * model, and its output is called {@code NAME.KIND}.
   */
  default @Nullable Kind firstPass() {
    return null;
  }

  /** The keys that it takes beside those of every output. */
  default Set<String> keys() {
    return Set.of();
  }

  /** Null if the kind has no model of its own. */
  default @Nullable String defaultModel() {
    return null;
  }

  /** The longest span that its model takes at once. */
  default long longestNs() {
    return Long.MAX_VALUE;
  }

  /**
   * Makes the producer of one output.
   *
   * @param model the output's own model or, for a kind that has none, that of its first input
   * @throws RefusedException if the settings are wrong
   */
  Producer producer(Settings settings, @Nullable Model model);
}
