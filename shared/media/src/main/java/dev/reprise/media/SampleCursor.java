package dev.reprise.media;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a track's mono samples by their number, at the rate they were stored. */
final class SampleCursor implements AutoCloseable {
  private final TrackReader reader;
  private final List<Mark> marks;
  private final Downmix downmix = new Downmix();
  private boolean started;
  private boolean ended;
  private Sound packet = Sound.NOTHING;
  private long packetStart;
  private long damagedNs;

  SampleCursor(TrackReader reader, List<Mark> marks) {
    this.reader = reader;
    this.marks = marks;
  }

  /**
   * Makes the next read start from a mark, whatever was read before, and take one channel or the
   * mix.
   */
  void forget(Downmix.@Nullable Solo solo) {
    downmix.take(solo);
    started = false;
    damagedNs = 0;
  }

  /** How much of what was read since {@link #forget} is silence in place of damaged packets. */
  long damagedNs() {
    return damagedNs;
  }

  /** Each read must begin at or after the end of the last, or follow {@link #forget}. */
  void read(long from, long to, float[] into, int offset) {
    int passed = marksUpTo(from);
    if (!started || (passed >= 2 && marks.get(passed - 2).sample() > packetEnd())) {
      reader.startAfter(marks.subList(Math.max(0, passed - 2), passed));
      packetStart = passed == 0 ? 0 : marks.get(passed - 1).sample();
      packet = Sound.NOTHING;
      started = true;
      ended = false;
    }
    while (true) {
      long first = Math.max(from, packetStart);
      int count = (int) Math.max(0, Math.min(to, packetEnd()) - first);
      if (count > 0 && packet.damaged()) {
        damagedNs += Times.samplesToNs(count, packet.rate());
      } else if (count > 0) {
        int source = (int) (first - packetStart);
        System.arraycopy(downmix.samples(), source, into, offset + (int) (first - from), count);
      }
      if (packetEnd() >= to || ended) {
        return;
      }
      decodeNext();
    }
  }

  private void decodeNext() {
    packetStart = packetEnd();
    downmix.clear();
    ended = !reader.nextOfTrack();
    packet = ended ? reader.drain(downmix) : reader.decode(downmix);
  }

  private long packetEnd() {
    return packetStart + packet.samples();
  }

  private int marksUpTo(long sample) {
    int found =
        Collections.binarySearch(
            marks, new Mark(sample, 0, 0, 0), Comparator.comparingLong(Mark::sample));
    return found >= 0 ? found + 1 : -found - 1;
  }

  @Override
  public void close() {
    reader.close();
  }
}
