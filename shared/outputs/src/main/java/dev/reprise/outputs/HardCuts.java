package dev.reprise.outputs;

import dev.reprise.core.output.Skim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Finds the frames that differ from the one before by much more than the motion around them. */
final class HardCuts {
  /** In levels: a smaller difference is a repeated frame, which says nothing about motion. */
  private static final double REPEAT = 0.5;

  private static final double OVER_NEXT = 1.25;
  private static final double OVER_USUAL = 1.6;
  private static final int NEIGHBOURS = 3;
  private static final long NEIGHBOURHOOD_NS = 700_000_000;

  /** A frame, and the one before it. */
  private record Step(Glimpse from, Glimpse to) {
    double change() {
      return to.changeSince(from);
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private final Map<Integer, Double> changes = new HashMap<>();

  private HardCuts(List<Glimpse> frames) {
    for (int at = 0; at + 1 < frames.size(); ) {
      int next = afterFlash(frames, at);
      if (frames.get(at).difference(frames.get(next)) >= REPEAT) {
        steps.add(new Step(frames.get(at), frames.get(next)));
      }
      at = next;
    }
  }

  static List<Long> in(List<Glimpse> frames) {
    HardCuts cuts = new HardCuts(frames);
    return IntStream.range(0, cuts.steps.size())
        .filter(cuts::isCut)
        .mapToObj(cuts::timeNs)
        .toList();
  }

  /** The next frame or, if the picture comes back in a moment, the frame in which it has. */
  private static int afterFlash(List<Glimpse> frames, int at) {
    Glimpse before = frames.get(at);
    Glimpse next = frames.get(at + 1);
    double least = next.difference(before) / 2;
    int best = at + 1;
    if (2 * least < Skim.LEAST_CHANGE) {
      return best;
    }
    for (int later = at + 2;
        later < frames.size()
            && frames.get(later).timeNs() - next.timeNs() <= Skim.LONGEST_FLASH_NS;
        later++) {
      double difference = frames.get(later).difference(before);
      if (difference < least) {
        least = difference;
        best = later;
      }
    }
    return best;
  }

  private boolean isCut(int step) {
    // The plain difference is cheap, and never the smaller.
    if (steps.get(step).to.difference(steps.get(step).from) < Skim.LEAST_CHANGE) {
      return false;
    }
    double change = change(step);
    double[] around = changesAround(step, NEIGHBOURS).sorted().toArray();
    double usual = around.length == 0 ? 0 : around[(around.length - 1) / 2];

    double next = changesAround(step, 1).max().orElse(0);
    return change
        >= Math.max(usual + Skim.LEAST_CHANGE, Math.max(OVER_USUAL * usual, OVER_NEXT * next));
  }

  private DoubleStream changesAround(int step, int reach) {
    return IntStream.rangeClosed(
            Math.max(0, step - reach), Math.min(steps.size() - 1, step + reach))
        .filter(
            other -> other != step && Math.abs(timeNs(other) - timeNs(step)) <= NEIGHBOURHOOD_NS)
        .mapToDouble(this::change);
  }

  private double change(int step) {
    return changes.computeIfAbsent(step, unused -> steps.get(step).change());
  }

  private long timeNs(int step) {
    return steps.get(step).to.timeNs();
  }
}
