package dev.reprise.aws;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BlockCacheTest {
  private static final byte[] FILE = new byte[20 << 20];

  static {
    new Random(1).nextBytes(FILE);
  }

  private long requests;
  private long fetchedBytes;

  private BlockCache open() {
    return new BlockCache(
        FILE.length,
        (position, length) -> {
          requests++;
          fetchedBytes += length;
          assertThat(position + length).isLessThanOrEqualTo(FILE.length);
          return Arrays.copyOfRange(FILE, (int) position, (int) position + length);
        });
  }

  @Property(tries = 20, seed = "1")
  void anyReadsGiveTheFilesBytes(@ForAll long seed) {
    Random random = new Random(seed);
    BlockCache cache = open();
    int at = 0;
    for (int read = 0; read < 12; read++) {
      at = random.nextBoolean() ? at : random.nextInt(FILE.length + 100);
      ByteBuffer into = ByteBuffer.allocate(random.nextInt(1 << random.nextInt(24)));
      int count = cache.read(at, into);
      assertThat(count).isEqualTo(Math.max(0, Math.min(into.capacity(), FILE.length - at)));
      assertThat(into.flip().mismatch(ByteBuffer.wrap(FILE, Math.min(at, FILE.length), count)))
          .isEqualTo(-1);
      at += count;
    }
  }

  @Test
  void smallReadsFromStartToEndTakeAFewRequests() {
    BlockCache cache = open();
    for (long at = 0; at < FILE.length; at += 32 << 10) {
      cache.read(at, ByteBuffer.allocate(32 << 10));
    }
    assertThat(requests).isEqualTo(5);
    assertThat(fetchedBytes).isEqualTo(FILE.length);
  }

  @Test
  void aLookAtBothEndsFetchesLittle() {
    BlockCache cache = open();
    for (long at : new long[] {0, FILE.length - 100, 0, FILE.length - 50}) {
      cache.read(at, ByteBuffer.allocate(32 << 10));
    }
    assertThat(fetchedBytes).isEqualTo(BlockCache.FIRST_BYTES + 100);
  }
}
