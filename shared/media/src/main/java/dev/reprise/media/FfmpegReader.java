package dev.reprise.media;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.output.Picture;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Timeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads media through FFmpeg's libraries. It holds no state, so threads may share it.
 *
 * <p>A scan decodes the audio track once and counts its samples. It leaves {@link Run}s, which say
 * when each sample is heard, and {@link Mark}s, which say where in the source to find it. Decoding
 * a span relies on those alone, because the timestamps that follow a seek are often estimates.
 */
public final class FfmpegReader implements MediaReader {
  private static final long STRIDE_BYTES = 64L << 20;

  private final long strideBytes;

  public FfmpegReader() {
    this(STRIDE_BYTES);
  }

  /** Opening a source can be dear, so a step of a scan goes on this far while that is quick. */
  FfmpegReader(long strideBytes) {
    this.strideBytes = strideBytes;
  }

  /** Loads the native libraries now, rather than when they are first needed. */
  public static void preload() {
    Natives.load();
  }

  @Override
  public JsonNode scan(
      SourceBytes source,
      @Nullable Integer audioTrack,
      @Nullable JsonNode previous,
      long untilByte) {
    Natives.load();
    Slice before =
        previous == null ? Slice.first(Survey.of(source, audioTrack)) : Slice.read(previous);
    return Json.tree(ScanStep.after(before, source, untilByte, strideBytes));
  }

  @Override
  public Timeline join(List<JsonNode> slices) {
    return Timelines.join(slices.stream().map(Slice::read).toList());
  }

  @Override
  public Decoder open(SourceBytes source, Timeline timeline) {
    Natives.load();
    return new SpanDecoder(source, SeekIndex.read(timeline.index()), timeline.format());
  }

  @Override
  public byte[] jpeg(Picture picture) {
    Natives.load();
    return JpegWriter.write(picture);
  }
}
