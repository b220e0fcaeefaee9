package dev.reprise.media;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The header of a frame of MP3 or MP2, as ISO/IEC 11172-3 and 13818-3 lay it out. */
final class MpegAudio {
  private static final int[] RATES = {44_100, 48_000, 32_000};
  private static final int[] LAYER_2_KBPS = {
    0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 0
  };
  private static final int[] LAYER_3_KBPS = {
    0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0
  };
  private static final int[] LOW_RATE_KBPS = {
    0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0
  };

  private MpegAudio() {}

  static boolean isCutShort(ByteBuffer frame) {
    return frame.remaining() < Integer.BYTES
        ? frame.hasRemaining() && frame.get(0) == (byte) 0xff
        : frame.remaining() < frameBytes(frame.order(ByteOrder.BIG_ENDIAN).getInt(0));
  }

  /** Zero if these four bytes do not say. */
  private static int frameBytes(int header) {
    int version = (header >> 19) & 3;
    int layer = 4 - ((header >> 17) & 3);
    int rateIndex = (header >> 10) & 3;
    if ((header >>> 21) != 0x7ff || version == 1 || layer < 2 || layer > 3 || rateIndex == 3) {
      return 0;
    }
    // The versions are numbered 3 for MPEG-1, 2 for MPEG-2 and 0 for MPEG-2.5.
    boolean lowRate = version != 3;
    int rate = RATES[rateIndex] >> Math.min(2, 3 - version);
    int[] kbps = lowRate ? LOW_RATE_KBPS : layer == 2 ? LAYER_2_KBPS : LAYER_3_KBPS;
    int samples = lowRate && layer == 3 ? 576 : 1152;
    return samples / Byte.SIZE * kbps[(header >> 12) & 15] * 1000 / rate + ((header >> 9) & 1);
  }
}
