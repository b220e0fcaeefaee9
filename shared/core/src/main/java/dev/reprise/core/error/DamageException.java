package dev.reprise.core.error;

/** Stored bytes are missing or altered. They are never used; a new run rebuilds them. */
public final class DamageException extends RepriseException {
  public DamageException(String message) {
    super(message, null);
  }
}
