package dev.reprise.media;

import java.util.ArrayList;
import java.util.List;

/**
 * A packet that can be found again: the first one at its position.
 *
 * @param sample how many samples the track has given once this packet is decoded
 * @param position the byte offset that the demuxer reports for it
 * @param timestamp what to seek to, where the container is not sought by position
 * @param base the offset of the Matroska cluster or the link of a chain to start in, or zero
 * @param noise the decoder's {@link AacNoise} before this packet, or zero
 */
record Mark(long sample, long position, long timestamp, long base, int noise) {
  private static final int FIELDS = 5;
  private static final Mark ZERO = new Mark(0, 0, 0, 0);

  Mark(long sample, long position, long timestamp, long base) {
    this(sample, position, timestamp, base, 0);
  }

  Mark withNoise(int state) {
    return new Mark(sample, position, timestamp, base, state);
  }

  /** Each field as its difference from the mark before, which takes few digits. */
  static long[] pack(List<Mark> marks) {
    long[] packed = new long[marks.size() * FIELDS];
    Mark last = ZERO;
    int at = 0;
    for (Mark mark : marks) {
      packed[at++] = mark.sample - last.sample;
      packed[at++] = mark.position - last.position;
      packed[at++] = mark.timestamp - last.timestamp;
      packed[at++] = mark.base - last.base;
      packed[at++] = (long) mark.noise - last.noise;
      last = mark;
    }
    return packed;
  }

  static List<Mark> unpack(long[] packed, boolean withNoise) {
    List<Mark> marks = new ArrayList<>();
    Mark last = ZERO;
    for (int at = 0; at < packed.length; at += withNoise ? FIELDS : FIELDS - 1) {
      last =
          new Mark(
              last.sample + packed[at],
              last.position + packed[at + 1],
              last.timestamp + packed[at + 2],
              last.base + packed[at + 3],
              withNoise ? last.noise + (int) packed[at + 4] : 0);
      marks.add(last);
    }
    return marks;
  }
}
