package dev.reprise.core;

/** Names a lane within its document: the run's token, the step, and its place among the lanes. */
public record LaneId(String run, int step, int number) {
  /** Sorts by run, then step, then number. */
  public String path() {
    return run
        + "/"
        + Integer.toString(100 + step).substring(1)
        + "-"
        + Integer.toString(100 + number).substring(1);
  }
}
