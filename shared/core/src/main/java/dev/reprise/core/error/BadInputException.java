package dev.reprise.core.error;

/** The work failed on this input, and would fail again. It spends an attempt. */
public final class BadInputException extends RepriseException {
  public BadInputException(String message) {
    super(message, null);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
