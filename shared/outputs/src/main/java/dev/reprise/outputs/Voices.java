package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Vectors;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.plan.Window;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.voice.Segmenter;
import dev.reprise.inference.voice.Tracks;
import dev.reprise.inference.voice.VoiceEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first pass of {@link Diarize}: each window's stretches of one voice, with their vectors. */
record Voices(
    Runners<Segmenter> segmenters, Runners<VoiceEncoder> encoders, @Nullable Model segmenter)
    implements Kind {
  private static final long LONGEST_NS = 30 * Times.SECOND_NS;
  private static final int LONGEST_FRAMES = Tracks.framesIn(2);

  /** A shorter stretch borrows from its track, as a vector of less says little. */
  private static final int WANTED_FRAMES = Tracks.framesIn(1.2);

  private static final int BORROWING_REACH = Tracks.framesIn(3);
  private static final int LEAST_FRAMES = Tracks.framesIn(0.4);

  /** How far a cut may move to a quiet spot, as a share of a stretch. */
  private static final double CUT_LEEWAY = 0.35;

  private static final int QUIET_FRAMES = 5;
  private static final int PITCH_STEP_FRAMES = 6;

  @Override
  public String name() {
    return "voices";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.AUDIO;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    Model segmenting = requireNonNull(segmenter);
    Model encoding = requireNonNull(model);
    return new Producer() {
      @Override
      public Object identity() {
        return segmenting.generation();
      }

      @Override
      public Duration windowWork() {
        return Duration.ofMillis(400);
      }

      @Override
      public List<Span> split(Window window, List<Input> inputs) {
        return window.splitSpeech(LONGEST_NS);
      }

      @Override
      public void prepare() {
        segmenters.use(segmenting, loaded -> loaded);
        encoders.use(encoding, loaded -> loaded);
      }

      @Override
      public List<Outcome> produce(List<Piece> pieces, Media media) {
        return Outcome.ofEach(
            pieces,
            piece -> {
              float[] samples = media.samples(piece.span());
              Tracks tracks = segmenters.use(segmenting, loaded -> loaded.segment(samples));
              return encoders.use(
                  encoding, loaded -> stretches(piece.span(), samples, tracks, loaded));
            });
      }
    };
  }

  private static Stretch.Window stretches(
      Span clip, float[] samples, Tracks tracks, VoiceEncoder encoder) {
    List<Stretch> stretches = new ArrayList<>();
    float[] features = encoder.features(samples);
    for (int track = 0; track < tracks.talking().size(); track++) {
      BitSet alone = tracks.alone(track);
      for (Tracks.Range run : Tracks.ranges(tracks.talking().get(track))) {
        for (Tracks.Range part : cut(run, samples)) {
          BitSet heard = nearest(alone, part);
          int heardFrames = heard.cardinality() < LEAST_FRAMES ? 0 : heard.cardinality();
          if (heardFrames == 0) {
            heard.set(part.from(), part.to());
          }
          int[] own = IntStream.range(part.from(), part.to()).filter(alone::get).toArray();
          stretches.add(
              new Stretch(
                  tracks.timeNs(part.from(), clip),
                  tracks.timeNs(part.to(), clip),
                  track,
                  ms(own.length),
                  ms(heardFrames),
                  Pitch.median(
                      samples,
                      IntStream.of(own)
                          .filter(frame -> frame % PITCH_STEP_FRAMES == 0)
                          .map(Tracks::firstSample)),
                  Vectors.encode(
                      encoder.embed(features, sample -> heard.get(tracks.frameAt(sample))))));
        }
      }
    }
    stretches.sort(Comparator.comparingLong(Stretch::startNs));
    return new Stretch.Window(stretches);
  }

  /** Into even parts, but at quiet spots, where an unnoticed change of speaker is likeliest. */
  private static List<Tracks.Range> cut(Tracks.Range run, float[] samples) {
    int count = (run.length() + LONGEST_FRAMES - 1) / LONGEST_FRAMES;
    int leeway = (int) (CUT_LEEWAY * run.length() / count);
    List<Tracks.Range> parts = new ArrayList<>();
    int from = run.from();
    for (int part = 1; part < count; part++) {
      int even = run.from() + run.length() * part / count;
      int quietest = even;
      double least = Double.MAX_VALUE;
      for (int frame = even - leeway; frame <= even + leeway; frame++) {
        double energy = energyAround(frame, samples);
        if (energy < least) {
          least = energy;
          quietest = frame;
        }
      }
      parts.add(new Tracks.Range(from, quietest));
      from = quietest;
    }
    parts.add(new Tracks.Range(from, run.to()));
    return parts;
  }

  private static double energyAround(int frame, float[] samples) {
    int end = Math.min(samples.length, Tracks.firstSample(frame + QUIET_FRAMES + 1));
    float energy = 0;
    for (int i = Tracks.firstSample(Math.max(0, frame - QUIET_FRAMES)); i < end; i++) {
      energy += samples[i] * samples[i];
    }
    return energy;
  }

  /** The frames of a part in which its track is alone, and the nearest others if they are few. */
  private static BitSet nearest(BitSet alone, Tracks.Range part) {
    BitSet heard = new BitSet();
    heard.set(part.from(), part.to());
    heard.and(alone);
    for (int away = 0; away < BORROWING_REACH && heard.cardinality() < WANTED_FRAMES; away++) {
      for (int frame : new int[] {part.from() - 1 - away, part.to() + away}) {
        if (frame >= 0 && alone.get(frame)) {
          heard.set(frame);
        }
      }
    }
    return heard;
  }

  private static int ms(int frames) {
    return frames * Tracks.FRAME_SAMPLES * 1000 / MediaReader.Decoder.SAMPLE_RATE;
  }
}
