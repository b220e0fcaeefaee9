package dev.reprise.media.testing;

import dev.reprise.core.port.SourceBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A source held in memory, which counts the bytes read from it. */
public final class MemorySource implements SourceBytes {
  private final byte[] bytes;
  private long bytesRead;

  public MemorySource(byte[] bytes) {
    this.bytes = bytes;
  }

  public static MemorySource of(Path file) {
    try {
      return new MemorySource(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public long size() {
    return bytes.length;
  }

  @Override
  public int read(long position, ByteBuffer into) {
    int start = (int) Math.min(position, bytes.length);
    int count = Math.min(into.remaining(), bytes.length - start);
    into.put(bytes, start, count);
    bytesRead += count;
    return count;
  }

  @Override
  public void close() {}
}
