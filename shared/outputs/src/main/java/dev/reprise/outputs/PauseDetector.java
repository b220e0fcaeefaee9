package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.plan.Boundary;
import dev.reprise.core.port.MediaReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Finds pauses by loudness, against the levels around them, so that it needs no model and works at
 * any gain. The longer a pause, the stronger its boundary. Where there is no pause, as under music,
 * it still offers the quietest moments, weakly.
 */
final class PauseDetector implements Detector {
  private static final int FRAME_SAMPLES = 160;
  private static final long FRAME_NS = FRAME_SAMPLES * MediaReader.Decoder.NS_PER_SAMPLE;
  private static final int MARGIN_FRAMES = 100;
  private static final int CELL_FRAMES = 100;
  private static final int SMOOTHING_FRAMES = 3;
  private static final int LEVEL_FRAMES = 500;

  /** Quiet this short may be a stop, such as the start of a "k", and no pause at all. */
  private static final int STOP_FRAMES = 6;

  /** In a shorter pause a phrase goes on, and the model is apt to guess its next word. */
  private static final int SAFE_PAUSE_FRAMES = 20;

  /** A pause this long is as good as any: most likely a sentence has ended. */
  private static final int FULL_PAUSE_FRAMES = 70;

  /** Room for a soft first or last sound of a word. */
  private static final int CLEARANCE_FRAMES = 25;

  /** How far from the quietest level towards the loudest a frame still counts as quiet. */
  private static final double QUIET_SHARE = 0.35;

  /** Digital silence is so far down that the room's own noise would otherwise count as loud. */
  private static final double MAX_RANGE_DB = 40;

  private static final double MIN_RANGE_DB = 10;
  private static final double SILENCE_DB = -90;

  /** A boundary's strength comes from being quiet, from being safe, and from ending a sentence. */
  private static final double DEPTH_SHARE = 0.15;

  private static final double SAFE_SHARE = 0.7;
  private static final double FULL_SHARE = 0.15;

  @Override
  public String name() {
    return SILENCE;
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Medium reads() {
    return Medium.AUDIO;
  }

  @Override
  public List<Boundary> detect(Span slice, Media media) {
    long startNs = slice.start() - MARGIN_FRAMES * FRAME_NS;
    double[] strengths =
        strengths(
            depths(
                loudness(
                    media.samples(new Span(startNs, slice.end() + MARGIN_FRAMES * FRAME_NS)))));
    int end = strengths.length - MARGIN_FRAMES;
    List<Boundary> boundaries = new ArrayList<>();
    for (int cell = MARGIN_FRAMES; cell < end; cell += CELL_FRAMES) {
      int best = cell;
      for (int frame = cell; frame < Math.min(end, cell + CELL_FRAMES); frame++) {
        best = strengths[frame] >= strengths[best] ? frame : best;
      }
      boundaries.add(
          new Boundary(startNs + best * FRAME_NS, Math.round(strengths[best] * 100) / 100.0));
    }
    return boundaries;
  }

  /** Decibels around the start of each frame. Differencing takes out hum and rumble. */
  private static double[] loudness(float[] samples) {
    double[] energies = new double[samples.length / FRAME_SAMPLES];
    for (int frame = 0; frame < energies.length; frame++) {
      float sum = 0;
      for (int i = frame * FRAME_SAMPLES + 1; i < (frame + 1) * FRAME_SAMPLES; i++) {
        float change = samples[i] - 0.9f * samples[i - 1];
        sum += change * change;
      }
      energies[frame] = sum / FRAME_SAMPLES;
    }
    double[] decibels = new double[energies.length];
    for (int frame = 0; frame < energies.length; frame++) {
      double sum = 0;
      for (int near = Math.max(0, frame - SMOOTHING_FRAMES);
          near < Math.min(energies.length, frame + SMOOTHING_FRAMES);
          near++) {
        sum += energies[near];
      }
      decibels[frame] = Math.max(SILENCE_DB, 10 * StrictMath.log10(sum / (2 * SMOOTHING_FRAMES)));
    }
    return decibels;
  }

  /** From 0 at the loud level of the seconds around a frame, to 1 at their quiet level. */
  private static double[] depths(double[] decibels) {
    double[] depths = new double[decibels.length];
    for (int block = 0; block < decibels.length; block += LEVEL_FRAMES / 2) {
      double[] near =
          Arrays.copyOfRange(
              decibels,
              Math.max(0, block - LEVEL_FRAMES / 4),
              Math.min(decibels.length, block + LEVEL_FRAMES * 3 / 4));
      Arrays.sort(near);
      double loud = near[near.length * 9 / 10];
      double range = Math.min(MAX_RANGE_DB, loud - near[near.length / 50]);
      for (int frame = block;
          frame < Math.min(decibels.length, block + LEVEL_FRAMES / 2);
          frame++) {
        // Seconds of an even level hold no speech, however loud they are.
        depths[frame] =
            range < MIN_RANGE_DB
                ? 1 - Math.max(0, decibels[frame] - loud) / MIN_RANGE_DB
                : (loud - decibels[frame]) / range;
        depths[frame] = Math.max(0, Math.min(1, depths[frame]));
      }
    }
    return depths;
  }

  private static double[] strengths(double[] depths) {
    double[] strengths = DoubleStream.of(depths).map(depth -> DEPTH_SHARE * depth).toArray();
    int start = 0;
    for (int end = 0; end <= depths.length; end++) {
      if (end == depths.length || depths[end] < 1 - QUIET_SHARE) {
        int length = end - start;
        int clearance = Math.min(CLEARANCE_FRAMES, length / 2);
        for (int frame = start + clearance; frame <= end - clearance && frame < end; frame++) {
          strengths[frame] =
              DEPTH_SHARE
                  + SAFE_SHARE * ramp(length, STOP_FRAMES, SAFE_PAUSE_FRAMES)
                  + FULL_SHARE * ramp(length, 0, FULL_PAUSE_FRAMES);
        }
        start = end + 1;
      }
    }
    return strengths;
  }

  private static double ramp(int length, int from, int to) {
    return Math.max(0, Math.min(1, (length - from) / (double) (to - from)));
  }
}
