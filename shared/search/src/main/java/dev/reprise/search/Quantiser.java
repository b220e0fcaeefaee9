package dev.reprise.search;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.lucene.util.BytesRef;

/**
 * A unit vector is stored twice over: as a sketch of one bit for each dimension, which every query
 * scans, and with one byte for each, which is read only for the best few.
 */
final class Quantiser {
  private Quantiser() {}

  static int sketchWords(int dimensions) {
    return Math.floorDiv(dimensions + Long.SIZE - 1, Long.SIZE);
  }

  static long[] signs(float[] vector) {
    long[] signs = new long[sketchWords(vector.length)];
    for (int i = 0; i < vector.length; i++) {
      signs[i / Long.SIZE] |= (vector[i] > 0 ? 1L : 0L) << (i % Long.SIZE);
    }
    return signs;
  }

  static byte[] sketch(float[] vector) {
    long[] signs = signs(vector);
    ByteBuffer sketch = ByteBuffer.allocate(signs.length * Long.BYTES);
    sketch.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(signs);
    return sketch.array();
  }

  /** Scaled so that the largest is 127. The scale is not kept, as a cosine does not need it. */
  static byte[] bytes(float[] vector) {
    float largest = Float.MIN_NORMAL;
    for (float value : vector) {
      largest = Math.max(largest, Math.abs(value));
    }
    byte[] bytes = new byte[vector.length];
    for (int i = 0; i < vector.length; i++) {
      bytes[i] = (byte) Math.round(vector[i] / largest * Byte.MAX_VALUE);
    }
    return bytes;
  }

  static float cosine(float[] unit, BytesRef stored) {
    float product = 0;
    int squares = 0;
    for (int i = 0; i < unit.length; i++) {
      int value = stored.bytes[stored.offset + i];
      product += unit[i] * value;
      squares += value * value;
    }
    return squares == 0 ? 0 : product / (float) Math.sqrt(squares);
  }
}
