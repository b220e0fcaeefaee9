package dev.reprise.inference.remote;

import dev.reprise.core.error.BadInputException;

/**
 * A model that runs somewhere else. Throttles, server errors and time-outs give an {@link
 * OutageException}, and all else that goes wrong a {@link BadInputException}. Nothing is tried
 * twice here: the engine does that. Threads may share one.
 */
public interface Endpoint extends AutoCloseable {
  /** What the model says to a prompt about a picture. */
  String ask(String prompt, byte[] jpeg);

  /** What the model says to a prompt alone. */
  String ask(String prompt);

  @Override
  default void close() {}
}
