package dev.reprise.media;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a track's mono samples by their number, at the rate they were stored. A sample has one
 * value, wherever the read began: a decoder that drifts starts afresh at fixed marks in every read.
 */
final class SampleCursor implements AutoCloseable {
  /** Each fresh start decodes the stretch between two marks twice. */
  private static final int MARKS_BETWEEN_FRESH_STARTS = 4;

  private final TrackReader reader;
  private final List<Mark> marks;
  private final Downmix downmix = new Downmix();
  private final boolean drifts;
  private int startMarks;
  private boolean started;
  private boolean ended;
  private Sound packet = Sound.NOTHING;
  private long packetStart;
  private long damagedNs;

  SampleCursor(TrackReader reader, List<Mark> marks, boolean drifts) {
    this.drifts = drifts;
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
    passed -= drifts ? passed % MARKS_BETWEEN_FRESH_STARTS : 0;
    if (!started || (passed >= 2 && marks.get(passed - 2).sample() > packetEnd())) {
      startAfter(passed);
    }
    while (true) {
      long first = Math.max(from, packetStart);
      int count = (int) Math.max(0, Math.min(to, packetEnd()) - first);
      if (count > 0 && packet.damaged()) {
        damagedNs += Timestamps.samplesToNs(count, packet.rate());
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

  private void startAfter(int passed) {
    reader.startAfter(marks.subList(Math.max(0, passed - 2), passed));
    packetStart = passed == 0 ? 0 : marks.get(passed - 1).sample();
    packet = Sound.NOTHING;
    startMarks = passed;
    started = true;
    ended = false;
  }

  private void decodeNext() {
    int fresh = startMarks + MARKS_BETWEEN_FRESH_STARTS;
    if (drifts && fresh <= marks.size() && marks.get(fresh - 1).sample() <= packetEnd()) {
      startAfter(fresh);
    }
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
