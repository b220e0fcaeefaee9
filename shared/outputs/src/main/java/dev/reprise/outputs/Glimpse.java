package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** A frame of a {@link Skim}, and ways to compare two. Levels run from 0 to 255. */
record Glimpse(long timeNs, Picture picture) {
  private static final int ROW = 3 * Skim.WIDTH;
  private static final int BLOCK_WIDTH = 8;
  private static final int BLOCK_HEIGHT = 6;
  private static final int FARTHEST_MOVE = 3;

  /** How far beyond its slice a detector looks. All use the same, so that they share one skim. */
  static final long MARGIN_NS = Skim.STILL_STEP_NS / 2;

  static Skim around(Span slice, Media media) {
    return media.skim(new Span(slice.start() - MARGIN_NS, slice.end() + MARGIN_NS));
  }

  static List<Glimpse> of(Skim skim) {
    return skim.glimpses().stream()
        .map(frame -> new Glimpse(frame.timeNs(), frame.picture()))
        .toList();
  }

  private int level(int at) {
    return picture.rgb()[at] & 0xff;
  }

  private double meanOf(IntToDoubleFunction value) {
    int count = picture.rgb().length;
    double sum = 0;
    for (int at = 0; at < count; at++) {
      sum += value.applyAsDouble(at);
    }
    return sum / count;
  }

  double brightness() {
    return meanOf(this::level);
  }

  double contrast() {
    double mean = brightness();
    return meanOf(at -> Math.abs(level(at) - mean));
  }

  double difference(Glimpse other) {
    // Asked several times for every frame, so it is a plain loop.
    byte[] mine = picture.rgb();
    byte[] theirs = other.picture.rgb();
    int sum = 0;
    for (int at = 0; at < mine.length; at++) {
      sum += Math.abs((mine[at] & 0xff) - (theirs[at] & 0xff));
    }
    return sum / (double) mine.length;
  }

  /** How far this is from an even mix of two others. */
  double differenceFromMix(Glimpse one, Glimpse other) {
    return meanOf(at -> Math.abs(level(at) - (one.level(at) + other.level(at)) / 2.0));
  }

  /** Near 1 if the two show the same, however differently it is lit. */
  double correlation(Glimpse other) {
    double mine = brightness();
    double theirs = other.brightness();
    double spread =
        meanOf(at -> Math.pow(level(at) - mine, 2))
            * meanOf(at -> Math.pow(other.level(at) - theirs, 2));
    return meanOf(at -> (level(at) - mine) * (other.level(at) - theirs))
        / Math.max(1, Math.sqrt(spread));
  }

  /**
   * The difference that is left when each block may have moved a little since the earlier frame.
   */
  double changeSince(Glimpse earlier) {
    long sum = 0;
    for (int top = 0; top < Skim.HEIGHT; top += BLOCK_HEIGHT) {
      for (int left = 0; left < Skim.WIDTH; left += BLOCK_WIDTH) {
        int least = blockDifference(earlier, left, top, 0, 0, Integer.MAX_VALUE);
        for (int down = -FARTHEST_MOVE; down <= FARTHEST_MOVE; down++) {
          for (int right = -FARTHEST_MOVE; right <= FARTHEST_MOVE; right++) {
            least = Math.min(least, blockDifference(earlier, left, top, right, down, least));
          }
        }
        sum += least;
      }
    }
    return sum / (double) picture.rgb().length;
  }

  /** It stops counting at {@code enough}. */
  private int blockDifference(Glimpse other, int left, int top, int right, int down, int enough) {
    byte[] mine = picture.rgb();
    byte[] theirs = other.picture.rgb();
    int sum = 0;
    for (int y = top; y < top + BLOCK_HEIGHT && sum < enough; y++) {
      int otherRow = ROW * Math.max(0, Math.min(Skim.HEIGHT - 1, y + down));
      for (int x = left; x < left + BLOCK_WIDTH; x++) {
        int there = otherRow + 3 * Math.max(0, Math.min(Skim.WIDTH - 1, x + right));
        int here = y * ROW + 3 * x;
        sum +=
            Math.abs((mine[here] & 0xff) - (theirs[there] & 0xff))
                + Math.abs((mine[here + 1] & 0xff) - (theirs[there + 1] & 0xff))
                + Math.abs((mine[here + 2] & 0xff) - (theirs[there + 2] & 0xff));
      }
    }
    return sum;
  }
}
