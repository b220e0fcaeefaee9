package dev.reprise.media.testing;

import static dev.reprise.core.port.MediaReader.Decoder.SAMPLE_RATE;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.reprise.core.Span;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.Timeline;
import dev.reprise.media.FfmpegReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Sound for the tests of any module: 16 kHz mono, in and out of files. */
public final class TestAudio {
  private TestAudio() {}

  /** All the sound of any audio or video file. */
  public static float[] decode(Path file) {
    MediaReader reader = new FfmpegReader();
    MemorySource source = MemorySource.of(file);
    Timeline timeline = reader.join(List.of(reader.scan(source, null, null, source.size())));
    try (MediaReader.Decoder decoder = reader.open(source, timeline)) {
      return decoder.samples(new Span(0, timeline.durationNs()));
    }
  }

  /** Writes a 16-bit WAV, and returns its path. */
  public static Path writeWav(Path file, float[] samples) {
    int dataBytes = samples.length * Short.BYTES;
    ByteBuffer wav = ByteBuffer.allocate(44 + dataBytes).order(ByteOrder.LITTLE_ENDIAN);
    wav.put("RIFF".getBytes(US_ASCII)).putInt(36 + dataBytes);
    wav.put("WAVEfmt ".getBytes(US_ASCII)).putInt(16).putShort((short) 1).putShort((short) 1);
    wav.putInt(SAMPLE_RATE).putInt(SAMPLE_RATE * Short.BYTES);
    wav.putShort((short) Short.BYTES).putShort((short) Short.SIZE);
    wav.put("data".getBytes(US_ASCII)).putInt(dataBytes);
    for (float sample : samples) {
      int value = Math.round(sample * 0x1p15f);
      wav.putShort((short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, value)));
    }
    try {
      return Files.write(file, wav.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
