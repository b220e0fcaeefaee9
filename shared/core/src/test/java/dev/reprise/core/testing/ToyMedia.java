package dev.reprise.core.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Timeline;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Recordings in which each byte is one second, decoded as one sample. The first byte is zero. */
public final class ToyMedia implements MediaReader {
  public static final byte PAUSE = 0;

  public final List<Span> decoded = new ArrayList<>();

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
  public JsonNode scan(SourceBytes source, @Nullable JsonNode previous, long untilByte) {
    ByteBuffer first = ByteBuffer.allocate(1);
    source.read(0, first);
    if (first.get(0) != PAUSE) {
      throw new BadInputException("not a toy recording");
    }
    return Json.tree(untilByte);
  }

  @Override
  public Timeline join(List<JsonNode> slices) {
    long seconds = slices.get(slices.size() - 1).asLong();
    return new Timeline(
        Timeline.Type.AUDIO,
        "toy",
        seconds > 1,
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
      public void close() {}
    };
  }

  public static float[] floats(byte[] bytes) {
    float[] samples = new float[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      samples[i] = bytes[i];
    }
    return samples;
  }
}
