package dev.reprise.inference.voice;

import dev.reprise.core.Span;
import dev.reprise.core.port.MediaReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Who talks when in a clip, frame by frame, on three tracks. A change of track is a change of
 * voice, but a track may pass to another voice after a while, or unnoticed.
 *
 * @param talking for each track, the frames in which it talks
 */
public record Tracks(int frames, List<BitSet> talking) {
  public static final int FRAME_SAMPLES = 270;

  /** A frame stands for the middle of the 991 samples that it is made from. */
  static final int OFFSET_SAMPLES = 360;

  public static int framesIn(double seconds) {
    return (int) (seconds * MediaReader.Decoder.SAMPLE_RATE / FRAME_SAMPLES);
  }

  public static int firstSample(int frame) {
    return frame == 0 ? 0 : OFFSET_SAMPLES + frame * FRAME_SAMPLES;
  }

  public int frameAt(int sample) {
    return Math.min(frames - 1, Math.max(0, sample - OFFSET_SAMPLES) / FRAME_SAMPLES);
  }

  /** When a frame begins, given the clip's span. */
  public long timeNs(int frame, Span clip) {
    return frame >= frames
        ? clip.end()
        : Math.min(
            clip.end(), clip.start() + firstSample(frame) * MediaReader.Decoder.NS_PER_SAMPLE);
  }

  /** The frames in which a track talks and no other does. */
  public BitSet alone(int track) {
    BitSet alone = (BitSet) talking.get(track).clone();
    IntStream.range(0, talking.size())
        .filter(other -> other != track)
        .forEach(other -> alone.andNot(talking.get(other)));
    return alone;
  }

  /** Frames from one up to another. */
  public record Range(int from, int to) {
    public int length() {
      return to - from;
    }
  }

  public static List<Range> ranges(BitSet frames) {
    List<Range> ranges = new ArrayList<>();
    for (int from = frames.nextSetBit(0); from >= 0; ) {
      int to = frames.nextClearBit(from);
      ranges.add(new Range(from, to));
      from = frames.nextSetBit(to);
    }
    return ranges;
  }
}
