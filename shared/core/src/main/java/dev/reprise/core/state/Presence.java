package dev.reprise.core.state;

/** Whether a document's source is in its bucket. A local source is always present. */
public enum Presence {
  PRESENT,
  /** Behind a delete marker, which may be removed. */
  HIDDEN,
  /** Deleted for good. */
  GONE
}
