package dev.reprise.core.output;

/** A model's name, with the digest of the files that it stood for. */
public record Model(String name, String generation) {
  /** The generation of an optional output's model that is not to be had. */
  public static final String UNAVAILABLE = "unavailable";

  public boolean isUnavailable() {
    return generation.equals(UNAVAILABLE);
  }
}
