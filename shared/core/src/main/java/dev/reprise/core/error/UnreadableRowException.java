package dev.reprise.core.error;

/**
 * One row of the catalog is damaged, which no run can mend. Unlike in any other outage, a caller
 * that goes through many documents may pass over this one.
 */
public final class UnreadableRowException extends OutageException {
  public UnreadableRowException(String message) {
    super(message);
  }
}
