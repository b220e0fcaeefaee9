package dev.reprise.core.testing;

import dev.reprise.core.port.SourceBytes;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Ranged reads of whatever array the supplier gives at the time. */
public record ArrayBytes(long size, Supplier<byte[]> content, LongConsumer counter)
    implements SourceBytes {
  @Override
  public int read(long position, ByteBuffer into) {
    byte[] bytes = content.get();
    int from = (int) Math.min(position, bytes.length);
    int count = Math.min(into.remaining(), bytes.length - from);
    into.put(bytes, from, count);
    counter.accept(count);
    return count;
  }

  @Override
  public void close() {}
}
