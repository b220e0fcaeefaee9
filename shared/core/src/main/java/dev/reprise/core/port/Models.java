package dev.reprise.core.port;

import dev.reprise.core.error.RefusedException;

/** Tells which generation a model's name stands for, without loading the model. */
public interface Models {
  /**
   * The digest of the files that the name stands for now.
   *
   * @throws RefusedException if there is no such model
   */
  String generation(String name);

  /** Whether a generation, perhaps an earlier one, can be loaded. */
  boolean has(String name, String generation);
}
