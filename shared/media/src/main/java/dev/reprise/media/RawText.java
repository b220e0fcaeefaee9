package dev.reprise.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reprise.core.port.SourceBytes;
import java.nio.ByteBuffer;

/**
 * A source's bytes as text, one character each, so that string methods can find their way in it.
 */
final class RawText {
  private RawText() {}

  /** Shorter where the source ends. */
  static String read(SourceBytes source, long position, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    int count = source.read(position, bytes);
    return new String(bytes.array(), 0, count, ISO_8859_1);
  }

  /** The number in some characters of such a text. Those beyond its end are left out. */
  static long bigEndian(String text, int from, int bytes) {
    return text.chars()
        .skip(from)
        .limit(bytes)
        .asLongStream()
        .reduce(0, (high, low) -> (high << Byte.SIZE) | low);
  }
}
