package dev.reprise.core;

/** What users see a document doing. */
public enum State {
  QUEUED,
  RUNNING,
  FAILED,
  COMPLETED,
  DISCARDED;

  public boolean isBusy() {
    return this == QUEUED || this == RUNNING;
  }
}
