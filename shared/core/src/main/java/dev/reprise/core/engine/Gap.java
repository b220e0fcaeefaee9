package dev.reprise.core.engine;

import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Piece;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A piece that has no receipt yet, and the frames that it wants. */
record Gap(Step.Job job, Piece piece, Frames frames) {
  /** About 64 MB of pictures, where frames are as large as asked and wider than high. */
  private static final double BATCH_PIXELS = 32e6;

  static Gap of(Step.Job job, Piece piece) {
    return new Gap(job, piece, job.producer().frames(piece.span()));
  }

  /**
   * Divides a page's gaps into batches whose frames fit in memory together. The first has all that
   * want none; the others follow the video, so that it is decoded in one pass.
   */
  static List<List<Gap>> batches(List<Gap> gaps) {
    List<List<Gap>> batches = new ArrayList<>();
    batches.add(gaps.stream().filter(gap -> gap.frames.timesNs().isEmpty()).toList());
    double pixels = Double.POSITIVE_INFINITY;
    for (Gap gap :
        gaps.stream()
            .filter(each -> !each.frames.timesNs().isEmpty())
            .sorted(Comparator.comparingLong(each -> Collections.max(each.frames.timesNs())))
            .toList()) {
      pixels += gap.pixels();
      if (pixels > BATCH_PIXELS) {
        batches.add(new ArrayList<>());
        pixels = gap.pixels();
      }
      batches.get(batches.size() - 1).add(gap);
    }
    return batches;
  }

  private double pixels() {
    return frames.timesNs().size() * Math.pow(frames.longestSide(), 2);
  }
}
