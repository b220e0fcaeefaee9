package dev.reprise.core;

/** What users see a document doing. */
public enum State {
  QUEUED,
  RUNNING,
  FAILED,
  COMPLETED,
  /** Completed, and the user has named every speaker. */
  CONFIRMED,
  DISCARDED;

  public boolean isBusy() {
    return this == QUEUED || this == RUNNING;
  }

  public boolean isCompleted() {
    return this == COMPLETED || this == CONFIRMED;
  }
}
