package dev.reprise.inference.voice;

import dev.reprise.core.error.BadInputException;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * pyannote's segmentation. It hears ten seconds at a time, so a clip is cut into chunks that
 * overlap by half or more, and each chunk's voices are put on the tracks that agree best with those
 * before. Threads may share one.
 */
public final class Segmenter implements AutoCloseable {
  private static final int CHUNK_SAMPLES = 160_000;
  private static final int CHUNK_FRAMES = 589;
  private static final int MOST_HOP_FRAMES = 297;
  private static final int MOST_BATCH = 5;
  private static final int TRACKS = 3;

  /** The model's classes: nobody, each voice, each pair. */
  private static final int[][] CLASSES = {{}, {0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}};

  private static final int[][] ORDERS = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}
  };

  /**
   * The odds at which one voice is taken to talk, and two. It misses more overlap than it invents.
   */
  private static final double[] LEAST_ODDS = {0.5, 0.3};

  private static final int LONGEST_FLICKER = Tracks.framesIn(0.11);

  private final Session session;

  private Segmenter(Session session) {
    this.session = session;
  }

  public static Segmenter open(PreparedModel model) {
    model.requireArchitecture(VoiceFiles.SEGMENTER.type());
    return new Segmenter(Session.open(model, VoiceFiles.GRAPH));
  }

  /** Takes samples at 16 kHz. */
  public Tracks segment(float[] samples) {
    int frames = Math.max(1, (samples.length - Tracks.OFFSET_SAMPLES) / Tracks.FRAME_SAMPLES);
    int last = Math.max(0, frames - CHUNK_FRAMES);
    // A few frames more than one chunk are not worth a second.
    int hops = last <= LONGEST_FLICKER ? 0 : (last + MOST_HOP_FRAMES - 1) / MOST_HOP_FRAMES;
    int[] starts =
        IntStream.rangeClosed(0, hops).map(hop -> hop * last / Math.max(1, hops)).toArray();
    Votes votes = new Votes(frames);
    for (int first = 0; first < starts.length; first += MOST_BATCH) {
      int[] batch = Arrays.copyOfRange(starts, first, Math.min(starts.length, first + MOST_BATCH));
      float[] logOdds = run(samples, batch);
      for (int chunk = 0; chunk < batch.length; chunk++) {
        votes.add(batch[chunk], logOdds, chunk * CHUNK_FRAMES * CLASSES.length);
      }
    }
    return votes.decide();
  }

  private float[] run(float[] samples, int[] startFrames) {
    float[] logOdds =
        session.run(
            input -> {
              for (int start : startFrames) {
                int from = start * Tracks.FRAME_SAMPLES;
                input.put(Arrays.copyOfRange(samples, from, from + CHUNK_SAMPLES));
              }
            },
            startFrames.length,
            1,
            CHUNK_SAMPLES);
    if (logOdds.length != startFrames.length * CHUNK_FRAMES * CLASSES.length) {
      throw new BadInputException("the segmenter is not pyannote segmentation 3.0. Choose that");
    }
    return logOdds;
  }

  /** What the chunks say of each frame. Each has most say in its own middle. */
  private static final class Votes {
    private final int frames;
    private final double[] weight;
    private final double[][] track;
    private final double[][] moreThan;

    Votes(int frames) {
      this.frames = frames;
      weight = new double[frames];
      track = new double[frames][TRACKS];
      moreThan = new double[frames][LEAST_ODDS.length];
    }

    void add(int start, float[] logOdds, int offset) {
      int count = Math.min(CHUNK_FRAMES, frames - start);
      double[][] voice = new double[count][TRACKS];
      double[][] agreement = new double[TRACKS][TRACKS];
      for (int frame = 0; frame < count; frame++) {
        double say = 0.54 - 0.46 * StrictMath.cos(2 * Math.PI * frame / (CHUNK_FRAMES - 1));
        weight[start + frame] += say;
        for (int kind = 1; kind < CLASSES.length; kind++) {
          double odds = say * StrictMath.exp(logOdds[offset + frame * CLASSES.length + kind]);
          for (int nth = 0; nth < CLASSES[kind].length; nth++) {
            voice[frame][CLASSES[kind][nth]] += odds;
            moreThan[start + frame][nth] += odds;
          }
        }
        for (int pair = 0; pair < TRACKS * TRACKS; pair++) {
          agreement[pair / TRACKS][pair % TRACKS] +=
              track[start + frame][pair / TRACKS] * voice[frame][pair % TRACKS];
        }
      }
      int[] order =
          Collections.max(
              List.of(ORDERS),
              Comparator.comparingDouble(
                  each -> agreement[0][each[0]] + agreement[1][each[1]] + agreement[2][each[2]]));
      for (int frame = 0; frame < count; frame++) {
        for (int own = 0; own < TRACKS; own++) {
          track[start + frame][own] += voice[frame][order[own]];
        }
      }
    }

    Tracks decide() {
      List<BitSet> talking = List.of(new BitSet(), new BitSet(), new BitSet());
      for (int frame = 0; frame < frames; frame++) {
        for (int nth = 0;
            nth < LEAST_ODDS.length && moreThan[frame][nth] > LEAST_ODDS[nth] * weight[frame];
            nth++) {
          int best = -1;
          for (int own = 0; own < TRACKS; own++) {
            if (!talking.get(own).get(frame)
                && (best < 0 || track[frame][own] > track[frame][best])) {
              best = own;
            }
          }
          talking.get(best).set(frame);
        }
      }
      talking.forEach(Votes::steady);
      return new Tracks(frames, talking);
    }

    private static void steady(BitSet talking) {
      List<Tracks.Range> ranges = Tracks.ranges(talking);
      for (int i = 1; i < ranges.size(); i++) {
        if (ranges.get(i).from() - ranges.get(i - 1).to() <= LONGEST_FLICKER) {
          talking.set(ranges.get(i - 1).to(), ranges.get(i).from());
        }
      }
      Tracks.ranges(talking).stream()
          .filter(range -> range.length() <= LONGEST_FLICKER)
          .forEach(range -> talking.clear(range.from(), range.to()));
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
