package dev.reprise.core.error;

/** The source cannot be reached, as on an unplugged drive. Its published results stay. */
public final class SourceUnavailableException extends RepriseException {
  public SourceUnavailableException(String message) {
    super(message, null);
  }

  public SourceUnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}
