package dev.reprise.outputs;

import dev.reprise.core.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Up to a few seconds of one voice. They are short, because the segmenter misses some changes of
 * speaker, and a vector of two voices would tie both together.
 *
 * @param track within its window
 * @param aloneMs how long nobody else talks in it
 * @param heardMs how much of the voice alone its vector was made from, with some from nearby
 */
record Stretch(
    long startNs,
    long endNs,
    int track,
    int aloneMs,
    int heardMs,
    @Nullable Integer pitchHz,
    String vector) {
  /** The value of a window. */
  record Window(List<Stretch> stretches) {}

  Span span() {
    return new Span(startNs, endNs);
  }
}
