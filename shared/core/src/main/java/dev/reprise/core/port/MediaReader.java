package dev.reprise.core.port;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Understands containers and codecs. Whatever {@link SourceBytes} throws comes out unchanged; a
 * fault in the media itself is a {@link BadInputException}.
 */
public interface MediaReader {
  /**
   * One bounded step of the pass that finds a source's real type and timeline. Steps may run in
   * different processes: all that one leaves to the next is the slice that it returns.
   *
   * @param audioTrack the one that the user chose, counted from 1 among the audio tracks
   * @param previous the slice of the step before, or null at the start
   * @param untilByte how far to go at least; the last step is given the source's size
   */
  JsonNode scan(
      SourceBytes source,
      @Nullable Integer audioTrack,
      @Nullable JsonNode previous,
      long untilByte);

  /** Joins all slices of a pass, in order. Reads nothing and loads no native code. */
  Timeline join(List<JsonNode> slices);

  /** Opens a source for one thread. The caller keeps {@code source} open, and closes it. */
  Decoder open(SourceBytes source, Timeline timeline);

  byte[] jpeg(Picture picture);

  /** Decodes spans in any order, and fastest when each follows the last. */
  interface Decoder extends AutoCloseable {
    int SAMPLE_RATE = 16_000;
    long NS_PER_SAMPLE = 1_000_000_000L / SAMPLE_RATE;

    /**
     * Mono samples {@code start / NS_PER_SAMPLE} up to {@code end / NS_PER_SAMPLE} of one decode
     * from start to end, with silence wherever the source has no sound.
     */
    float[] samples(Span span);

    /** The same for one of exactly {@code count} channels, counted from 0. */
    float[] channel(Span span, int channel, int count);

    /**
     * The frame that one decode from start to end shows at a time: the first frame before the video
     * starts, and the last after it ends.
     *
     * @param longestSide a larger frame is scaled down to this
     */
    Picture picture(long timeNs, int longestSide);

    /** Depends on the span alone. Where the video cannot be decoded, it has no frames. */
    Skim skim(Span span);

    @Override
    void close();
  }
}
