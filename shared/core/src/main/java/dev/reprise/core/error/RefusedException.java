package dev.reprise.core.error;

/** The request itself is wrong (a recipe, a model's name, a document), so no work starts. */
public final class RefusedException extends RepriseException {
  public RefusedException(String message) {
    super(message, null);
  }

  public RefusedException(String message, Throwable cause) {
    super(message, cause);
  }
}
