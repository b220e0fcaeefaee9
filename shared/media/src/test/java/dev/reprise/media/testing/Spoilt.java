package dev.reprise.media.testing;

import java.util.Arrays;
import java.util.Random;

/** Damaged copies of a file. */
public final class Spoilt {
  private Spoilt() {}

  /** Every fourth is cut, and the others have bits flipped. */
  public static byte[] copy(byte[] original, int number, Random random) {
    boolean cut = number % 4 == 0;
    byte[] bytes = Arrays.copyOf(original, cut ? random.nextInt(original.length) : original.length);
    // Headers are small, and most of what can go wrong is in them.
    int reach = number % 2 == 0 ? bytes.length : Math.min(bytes.length, 600);
    for (int flips = cut ? 0 : 1 + random.nextInt(20); flips > 0; flips--) {
      bytes[random.nextInt(reach)] ^= (byte) (1 << random.nextInt(8));
    }
    return bytes;
  }
}
