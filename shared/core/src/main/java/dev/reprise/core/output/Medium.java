package dev.reprise.core.output;

/** What an output or a detector reads. */
public enum Medium {
  AUDIO,
  /** The frames of a video, or a still picture. */
  PICTURE,
  TEXT,
  /** The values of other outputs, and never the source. */
  OUTPUTS
}
