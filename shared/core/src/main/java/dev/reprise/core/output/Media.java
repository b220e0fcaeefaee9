package dev.reprise.core.output;

import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import java.util.List;
import java.util.Optional;

/** The source, as the producers of one page share it. It is opened only when first read. */
public interface Media {
  /** Mono samples at 16 kHz, decoded once for all outputs. The caller must not change them. */
  float[] samples(Span span);

  /**
   * The same for one of {@code count} channels, counted from 0.
   *
   * @throws BadInputException if the sound has another number of them
   */
  float[] channel(Span span, int channel, int count);

  /**
   * A picture for each of the times that {@link Producer#frames} gave.
   *
   * @throws BadInputException if the video is damaged there
   */
  List<Picture> pictures(Frames frames);

  /** One quick decode, shared by the detectors that ask for the same span. */
  Skim skim(Span span);

  byte[] jpeg(Picture picture);

  /** The part of the span that lies within the source. */
  byte[] bytes(Span span);

  /**
   * How this worker can let others go ahead, where there are others and it may work beside them.
   */
  default Optional<Turns> turns() {
    return Optional.empty();
  }
}
