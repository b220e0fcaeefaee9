package dev.reprise.core.testing;

/** The end of a worker's process: it passes every handler, and nothing is cleaned up. */
public final class Death extends Error {
  public Death() {
    super("killed", null, false, false);
  }
}
