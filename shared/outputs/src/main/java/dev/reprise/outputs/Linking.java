package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each stretch of a recording to one of its speakers, and joins the stretches into turns. */
final class Linking {
  private static final long LONGEST_PAUSE_NS = 600 * Times.MILLISECOND_NS;

  /** Stretches that overlap are among this many before and after each other. */
  private static final int NEIGHBOURS = 12;

  /** Margins between the cosine to the chosen speaker and to the next best. */
  private static final double HIGH_MARGIN = 0.25;

  private static final double MEDIUM_MARGIN = 0.1;

  /** What a voice that is not among the speakers typically scores. */
  private static final double STRANGER = 0.1;

  private static final int LEAST_SURE_MS = 1000;

  private final List<Stretch> stretches;
  private final List<float[]> vectors;
  private final int[] speakerOf;
  private final double[] margin;

  private Linking(List<Stretch> stretches) {
    this.stretches = stretches;
    vectors = stretches.stream().map(stretch -> Vectors.decode(stretch.vector())).toList();
    speakerOf = new int[stretches.size()];
    margin = new double[stretches.size()];
  }

  /** {@code count} is the number of speakers, or zero to find it. */
  static Diarization of(List<Stretch.Window> windows, int count, String generation) {
    List<Stretch> stretches =
        windows.stream().flatMap(window -> window.stretches().stream()).toList();
    if (stretches.isEmpty()) {
      return new Diarization(generation, List.of(), List.of());
    }
    Linking linking = new Linking(stretches);
    linking.assign(
        new Census(windows)
            .speakers(count).stream().map(cluster -> Vectors.unit(cluster.mean)).toList());
    List<Diarization.Voice> voices = new ArrayList<>();
    List<Diarization.Turn> turns = new ArrayList<>();
    for (List<Integer> own : linking.bySpeaker()) {
      voices.add(linking.voice(own));
      turns.addAll(linking.turns(own, voices.size()));
    }
    turns.sort(Comparator.comparingLong(Diarization.Turn::startNs));
    return new Diarization(generation, voices, turns);
  }

  /**
   * The clearest choose first, and one that overlaps them must be someone else, if there is such.
   */
  private void assign(List<float[]> speakers) {
    Arrays.fill(speakerOf, -1);
    List<Integer> order =
        IntStream.range(0, stretches.size())
            .boxed()
            .sorted(Comparator.comparingInt(index -> -stretches.get(index).aloneMs()))
            .toList();
    for (int index : order) {
      BitSet taken = talkingDuring(index);
      double[] cosines =
          speakers.stream()
              .mapToDouble(speaker -> Vectors.dot(speaker, vectors.get(index)))
              .toArray();
      int best = 0;
      for (int speaker = 1; speaker < cosines.length; speaker++) {
        if (taken.get(speaker) == taken.get(best)
            ? cosines[speaker] > cosines[best]
            : taken.get(best)) {
          best = speaker;
        }
      }
      speakerOf[index] = best;
      double chosen = cosines[best];
      cosines[best] = STRANGER;
      margin[index] = chosen - DoubleStream.of(cosines).max().orElseThrow();
    }
  }

  private BitSet talkingDuring(int index) {
    Span span = stretches.get(index).span();
    BitSet talking = new BitSet();
    int end = Math.min(stretches.size(), index + NEIGHBOURS);
    for (int other = Math.max(0, index - NEIGHBOURS); other < end; other++) {
      if (speakerOf[other] >= 0
          && stretches.get(other).span().intersection(span).length() > 0.4 * span.length()) {
        talking.set(speakerOf[other]);
      }
    }
    return talking;
  }

  /** Each speaker's stretches, the speakers in order of first speech. */
  private Collection<List<Integer>> bySpeaker() {
    return IntStream.range(0, stretches.size())
        .boxed()
        .collect(
            Collectors.groupingBy(
                index -> speakerOf[index], LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private Diarization.Voice voice(List<Integer> own) {
    float[] sum = new float[vectors.get(0).length];
    for (int index : own) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += vectors.get(index)[i] * (1 + stretches.get(index).aloneMs());
      }
    }
    List<Integer> pitches =
        own.stream()
            .map(stretches::get)
            .flatMap(stretch -> Stream.ofNullable(stretch.pitchHz()))
            .sorted()
            .toList();
    return new Diarization.Voice(
        Vectors.encode(Vectors.unit(sum)),
        pitches.isEmpty() ? null : pitches.get(pitches.size() / 2),
        null);
  }

  private List<Diarization.Turn> turns(List<Integer> own, int speaker) {
    List<Diarization.Turn> turns = new ArrayList<>();
    int first = 0;
    long endNs = 0;
    for (int next = 1; next <= own.size(); next++) {
      endNs = Math.max(endNs, stretches.get(own.get(next - 1)).endNs());
      if (next == own.size() || stretches.get(own.get(next)).startNs() - endNs > LONGEST_PAUSE_NS) {
        turns.add(
            new Diarization.Turn(
                speaker,
                stretches.get(own.get(first)).startNs(),
                endNs,
                grade(own.subList(first, next))));
        first = next;
      }
    }
    return turns;
  }

  private Diarization.Grade grade(List<Integer> turn) {
    double mean = turn.stream().mapToDouble(index -> margin[index]).average().orElseThrow();
    int aloneMs = turn.stream().mapToInt(index -> stretches.get(index).aloneMs()).sum();
    if (mean < MEDIUM_MARGIN) {
      return Diarization.Grade.LOW;
    }
    return mean >= HIGH_MARGIN && aloneMs >= LEAST_SURE_MS
        ? Diarization.Grade.HIGH
        : Diarization.Grade.MEDIUM;
  }
}
