package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds gradual changes of shot: through black or white, or straight from one to the next. */
final class Fades {
  /** In levels of contrast. */
  private static final double BLANK = 3;

  private static final double VISIBLE = 10;
  private static final double BLACK = 24;
  private static final double WHITE = 245;

  /** A blank that lasts this long is a shot of its own. */
  private static final long SHOT_NS = Times.SECOND_NS;

  private static final long FADE_NS = 1_500_000_000;
  private static final List<Long> HALF_DISSOLVES_NS = List.of(400_000_000L, 900_000_000L);
  private static final double LEAST_DISSOLVE = 20;
  private static final double MOST_CORRELATION = 0.6;

  /** As a share of the difference between the ends. Motion and cuts leave about half. */
  private static final double MOST_UNMIXED = 0.25;

  private final List<Glimpse> frames;
  private final TreeMap<Long, Glimpse> byTime = new TreeMap<>();

  Fades(List<Glimpse> frames) {
    this.frames = frames;
    frames.forEach(frame -> byTime.put(frame.timeNs(), frame));
  }

  /** The middle of each short blank between two shots, and the ends of each long one. */
  List<Long> throughBlanks() {
    List<Long> cuts = new ArrayList<>();
    int first = 0;
    for (int end = 0; end <= frames.size(); end++) {
      if (end == frames.size() || !isBlank(frames.get(end))) {
        if (end > first) {
          long endNs = frames.get(Math.min(end, frames.size() - 1)).timeNs();
          cuts.addAll(cutsOf(new Span(frames.get(first).timeNs(), endNs)));
        }
        first = end + 1;
      }
    }
    return cuts;
  }

  private List<Long> cutsOf(Span blank) {
    boolean before = showsSomething(blank.start() - FADE_NS, blank.start());
    boolean after = showsSomething(blank.end(), blank.end() + FADE_NS);
    if (blank.length() < SHOT_NS) {
      return before && after && isGradual(blank)
          ? List.of(byTime.floorKey(blank.start() + blank.length() / 2))
          : List.of();
    }
    return Stream.concat(
            Stream.of(blank.start()).filter(unused -> before),
            Stream.of(blank.end()).filter(unused -> after))
        .toList();
  }

  /** A blank that comes and goes at once is a flash, or else lies between two hard cuts. */
  private boolean isGradual(Span blank) {
    Glimpse last = byTime.lowerEntry(blank.start()).getValue();
    Glimpse first = requireNonNull(byTime.get(blank.end()));
    return last.contrast() < mostContrast(blank.start() - FADE_NS, blank.start()) / 2
        || first.contrast() < mostContrast(blank.end(), blank.end() + FADE_NS) / 2;
  }

  private boolean showsSomething(long fromNs, long toNs) {
    return mostContrast(fromNs, toNs) >= VISIBLE;
  }

  private double mostContrast(long fromNs, long toNs) {
    return byTime.subMap(fromNs, toNs).values().stream()
        .mapToDouble(Glimpse::contrast)
        .max()
        .orElse(0);
  }

  private static boolean isBlank(Glimpse frame) {
    double brightness = frame.brightness();
    return (brightness < BLACK || brightness > WHITE) && frame.contrast() < BLANK;
  }

  /** The frames that are the most even mix of two unrelated pictures on either side. */
  List<Long> dissolves() {
    TreeMap<Long, Double> mixes = new TreeMap<>();
    for (Glimpse frame : frames) {
      for (long halfNs : HALF_DISSOLVES_NS) {
        double unmixed = unmixed(frame, halfNs);
        if (unmixed < MOST_UNMIXED) {
          mixes.merge(frame.timeNs(), unmixed, Math::min);
        }
      }
    }
    return mixes.keySet().stream()
        .filter(
            at ->
                at.equals(
                    Collections.min(
                            mixes.subMap(at - SHOT_NS, at + SHOT_NS).entrySet(),
                            Map.Entry.comparingByValue())
                        .getKey()))
        .toList();
  }

  private double unmixed(Glimpse frame, long halfNs) {
    Map.Entry<Long, Glimpse> earlier = byTime.floorEntry(frame.timeNs() - halfNs);
    Map.Entry<Long, Glimpse> later = byTime.ceilingEntry(frame.timeNs() + halfNs);
    if (earlier == null || later == null) {
      return 1;
    }
    Glimpse from = earlier.getValue();
    Glimpse to = later.getValue();
    double difference = from.difference(to);
    double unmixed =
        difference < LEAST_DISSOLVE ? 1 : frame.differenceFromMix(from, to) / difference;
    // A change of light is a mix too, and so is half of a fade.
    return unmixed < MOST_UNMIXED
            && Math.min(from.contrast(), to.contrast()) >= VISIBLE
            && from.correlation(to) < MOST_CORRELATION
        ? unmixed
        : 1;
  }
}
