package dev.reprise.core.output;

import dev.reprise.core.Span;

/** The source, as the producers of one page share it. It is opened only when first read. */
public interface Media {
  /** Mono samples at 16 kHz, decoded once for all outputs. The caller must not change them. */
  float[] samples(Span span);

  /** The part of the span that lies within the source. */
  byte[] bytes(Span span);
}
