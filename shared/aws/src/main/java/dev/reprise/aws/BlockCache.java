package dev.reprise.aws;

import dev.reprise.core.port.SourceBytes;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Serves small reads from a few large ones. A decoder reads 32 KiB at a time, from one or two
 * places in a file, and a request takes as long as fetching a megabyte or so. A fetch that goes on
 * from an earlier one is therefore four times as long, up to a bound.
 */
final class BlockCache implements SourceBytes {
  static final int FIRST_BYTES = 512 << 10;
  static final int MOST_BYTES = 8 << 20;
  private static final int KEPT_BLOCKS = 4;

  /** Fetches exactly the bytes asked for. */
  interface Fetcher {
    byte[] fetch(long position, int length);
  }

  private static final class Block {
    final long start;
    final byte[] bytes;

    Block(long start, byte[] bytes) {
      this.start = start;
      this.bytes = bytes;
    }

    long end() {
      return start + bytes.length;
    }
  }

  private final long size;
  private final Fetcher fetcher;

  /** The most recently used comes first. */
  private final Deque<Block> blocks = new ArrayDeque<>();

  BlockCache(long size, Fetcher fetcher) {
    this.size = size;
    this.fetcher = fetcher;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int read(long position, ByteBuffer into) {
    long at = position;
    while (into.hasRemaining() && at < size) {
      Block block = blockAt(at, into.remaining());
      int count = (int) Math.min(into.remaining(), block.end() - at);
      into.put(block.bytes, (int) (at - block.start), count);
      at += count;
    }
    return (int) (at - position);
  }

  private Block blockAt(long position, int wanted) {
    long length = Math.max(FIRST_BYTES, wanted);
    for (Block block : blocks) {
      if (block.start <= position && position < block.end()) {
        blocks.remove(block);
        blocks.addFirst(block);
        return block;
      }
      // A decoder that wants only the sound of a video skips a little between its reads.
      if (block.end() <= position && position < block.end() + FIRST_BYTES) {
        length = Math.max(length, 4L * block.bytes.length);
      }
    }
    if (blocks.size() == KEPT_BLOCKS) {
      blocks.removeLast();
    }
    length = Math.min(Math.min(length, MOST_BYTES), size - position);
    blocks.addFirst(new Block(position, fetcher.fetch(position, (int) length)));
    return blocks.getFirst();
  }

  @Override
  public void close() {
    blocks.clear();
  }
}
