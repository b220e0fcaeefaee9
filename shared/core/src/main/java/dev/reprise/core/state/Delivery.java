package dev.reprise.core.state;

/**
 * What the outlets have been told.
 *
 * @param revision the last that they followed, at {@code atMs}
 * @param echoAtMs when to tell them again, or zero. Revisions that come close together may have
 *     been told in the wrong order, by a worker that then died before it could notice
 */
public record Delivery(long revision, long atMs, boolean owed, long echoAtMs) {
  static final Delivery NONE = new Delivery(0, 0, false, 0);

  public Delivery owing() {
    return new Delivery(revision, atMs, true, echoAtMs);
  }

  /** After telling them of a revision; no worker outlives {@code graceMs}. */
  public Delivery told(long latest, long beganMs, long nowMs, long graceMs) {
    boolean mayHaveRaced =
        latest > revision + 1 || (latest > revision && revision > 0 && beganMs < atMs + graceMs);
    return new Delivery(
        latest, nowMs, false, mayHaveRaced ? nowMs + graceMs : beganMs < echoAtMs ? echoAtMs : 0);
  }
}
