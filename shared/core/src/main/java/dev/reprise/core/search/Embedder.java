package dev.reprise.core.search;

import dev.reprise.core.output.Model;

/**
 * Turns a query into a unit vector, with the very model generation that made the stored ones. It
 * throws {@link OutageException} or {@link RefusedException} if that cannot be loaded.
 */
public interface Embedder {
  float[] ofText(Model model, String text);

  /**
   * The vector of a picture's file.
   *
   * @throws BadInputException if it is no picture
   */
  float[] ofPicture(Model model, byte[] file);
}
