package dev.reprise.media;

import org.jspecify.annotations.Nullable;

/**
 * What one packet decoded to.
 *
 * @param stampNs the container's time for the first sample, if it has one
 * @param damaged whether the samples are silence that stands in for the packet
 */
record Sound(int samples, int rate, @Nullable Long stampNs, boolean damaged) {
  static final Sound NOTHING = new Sound(0, 0, null, false);
}
