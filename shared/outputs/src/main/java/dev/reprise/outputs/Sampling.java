package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Picture;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.vision.Resizing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which frames an output looks at.
 *
 * @param longestNs a longer shot is cut into equal pieces
 * @param side the longest side of a video's frame, and {@code stillSide} that of a still picture
 * @param leastChange the share of a frame that must have changed for it to be looked at again
 */
record Sampling(long everyNs, long longestNs, int side, int stillSide, double leastChange) {
  static final String EVERY = "every";

  // The default outputs all ask for these sizes, so that they share their frames.
  static final int FRAME_SIDE = 800;
  static final int STILL_SIDE = 1333;

  private static final Resizing GLANCE = Resizing.stretching(160, 90);

  /** Well above what compression changes in the mean of a few dozen pixels. */
  private static final int NOISE_LEVELS = 24;

  /** A frame, and the part of its piece that it stands for. */
  record View(Span span, long frameNs, Picture picture) {}

  /** For outputs whose value is about a piece as a whole. */
  static Sampling ofScenes(Settings settings) {
    return ofScenes(settings, FRAME_SIDE, STILL_SIDE);
  }

  static Sampling ofScenes(Settings settings, int side, int stillSide) {
    long everyNs = every(settings, 5);
    return new Sampling(everyNs, 2 * everyNs, side, stillSide, 0.02);
  }

  static long every(Settings settings, int defaultSeconds) {
    long everyNs = settings.timeNs(EVERY, defaultSeconds * Times.SECOND_NS);
    if (everyNs < Times.SECOND_NS / 5 || everyNs > 600 * Times.SECOND_NS) {
      throw settings.refusal(EVERY, "choose from 0.2s to 600s");
    }
    return everyNs;
  }

  static boolean isStill(Span span) {
    return span.length() == 0;
  }

  Frames frames(Span piece) {
    return Frames.every(piece, everyNs, isStill(piece) ? stillSide : side);
  }

  /** A frame that is barely different from the last one kept only lengthens that one's span. */
  List<View> views(Span piece, List<Picture> pictures) {
    List<Long> times = frames(piece).timesNs();
    List<View> views = new ArrayList<>();
    int kept = 0;
    long start = piece.start();
    for (int next = 1; next <= times.size(); next++) {
      boolean last = next == times.size();
      if (last || differ(pictures.get(kept), pictures.get(next))) {
        long end = last ? piece.end() : (times.get(next - 1) + times.get(next)) / 2;
        views.add(new View(new Span(start, end), times.get(kept), pictures.get(kept)));
        kept = next;
        start = end;
      }
    }
    return views;
  }

  private boolean differ(Picture one, Picture other) {
    byte[] before = one.prepared(GLANCE).rgb();
    byte[] after = other.prepared(GLANCE).rgb();
    long changed =
        IntStream.range(0, before.length)
            .filter(i -> Math.abs((before[i] & 0xff) - (after[i] & 0xff)) > NOISE_LEVELS)
            .count();
    return changed > leastChange * before.length;
  }
}
