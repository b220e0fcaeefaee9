package dev.reprise.core.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Timeline;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Recordings in which each byte is one second, decoded as one sample. The first byte is zero, or
 * else the recording is a video, with a frame of one grey pixel for each second.
 */
public final class ToyMedia implements MediaReader {
  public static final byte PAUSE = 0;

  public static final byte VIDEO = -1;
  public static final byte DAMAGED_FRAME = -2;

  public final List<Span> decoded = new ArrayList<>();

  /** The time of each frame that was decoded, in order. */
  public final List<Long> frames = new ArrayList<>();

  public final List<Span> skimmed = new ArrayList<>();

  private record Slice(long scanned, @Nullable Integer track) {}

  /** A recording with a pause every ten seconds, so that each window lasts thirty. */
  public static byte[] recording(int windows, long seed) {
    byte[] seconds = new byte[windows * 30];
    Random random = new Random(seed);
    for (int second = 0; second < seconds.length; second++) {
      seconds[second] = second % 10 == 0 ? PAUSE : (byte) (1 + random.nextInt(100));
    }
    return seconds;
  }

  @Override
  public JsonNode scan(
      SourceBytes source,
      @Nullable Integer audioTrack,
      @Nullable JsonNode previous,
      long untilByte) {
    ByteBuffer first = ByteBuffer.allocate(1);
    source.read(0, first);
    if (first.get(0) != PAUSE && first.get(0) != VIDEO) {
      throw new BadInputException("not a toy recording");
    }
    return Json.tree(new Slice(first.get(0) == VIDEO ? -untilByte : untilByte, audioTrack));
  }

  @Override
  public Timeline join(List<JsonNode> slices) {
    Slice last = Json.read(slices.get(slices.size() - 1), Slice.class);
    long scanned = last.scanned();
    long seconds = Math.abs(scanned);
    return new Timeline(
        scanned < 0 ? Timeline.Type.VIDEO : Timeline.Type.AUDIO,
        "toy",
        seconds > 1,
        last.track(),
        seconds * Times.SECOND_NS,
        List.of(),
        NullNode.getInstance());
  }

  @Override
  public Decoder open(SourceBytes source, Timeline timeline) {
    return new Decoder() {
      @Override
      public float[] samples(Span span) {
        decoded.add(span);
        ByteBuffer bytes = ByteBuffer.allocate((int) (span.length() / Times.SECOND_NS));
        source.read(span.start() / Times.SECOND_NS, bytes);
        return floats(bytes.array());
      }

      @Override
      public float[] channel(Span span, int channel, int count) {
        throw new AssertionError("it has just one");
      }

      @Override
      public Picture picture(long timeNs, int longestSide) {
        frames.add(timeNs);
        Picture frame = frame(timeNs);
        if (frame.rgb()[0] == DAMAGED_FRAME) {
          throw new BadInputException("the toy video is damaged");
        }
        return frame;
      }

      @Override
      public Skim skim(Span span) {
        skimmed.add(span);
        return new Skim(
            LongStream.iterate(span.start(), at -> at < span.end(), at -> at + Times.SECOND_NS)
                .mapToObj(at -> new Skim.Frame(at, frame(at)))
                .toList(),
            List.of());
      }

      private Picture frame(long timeNs) {
        ByteBuffer grey = ByteBuffer.allocate(1);
        source.read(timeNs / Times.SECOND_NS, grey);
        return new Picture(1, 1, new byte[] {grey.get(0), grey.get(0), grey.get(0)});
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public byte[] jpeg(Picture picture) {
    return picture.rgb();
  }

  public static float[] floats(byte[] bytes) {
    float[] samples = new float[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      samples[i] = bytes[i];
    }
    return samples;
  }
}
