package dev.reprise.inference.speech;

import static dev.reprise.inference.speech.WhisperSettings.FRAME_SAMPLES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A clip's samples, and which of its frames stand out from its own background. */
final class Sound {
  /** About one step of 16-bit audio. */
  private static final double SILENCE_DB = -90;

  /** Speech has soft parts this far under its loud ones. */
  private static final double SPEECH_RANGE_DB = 35;

  private static final double ABOVE_BACKGROUND_DB = 6;

  /** However steady the sound, this much under its loud parts still counts. */
  private static final double ALWAYS_AUDIBLE_DB = 12;

  private final float[] samples;
  private final double[] levelsDb;
  private final double thresholdDb;
  private final double voiceDb;

  Sound(float[] clip) {
    samples = new float[clip.length];
    levelsDb = new double[clip.length / FRAME_SAMPLES];
    for (int i = 0; i < clip.length; i++) {
      samples[i] = Float.isFinite(clip[i]) ? clip[i] : 0;
    }
    Arrays.setAll(levelsDb, this::measure);
    double[] sorted = Arrays.stream(levelsDb).filter(db -> db > SILENCE_DB).sorted().toArray();
    if (sorted.length == 0) {
      thresholdDb = SILENCE_DB;
      voiceDb = SILENCE_DB;
      return;
    }
    double loud = sorted[sorted.length * 95 / 100];
    double background = sorted[sorted.length * 5 / 100];
    double audible = Math.max(loud - SPEECH_RANGE_DB, background + ABOVE_BACKGROUND_DB);
    thresholdDb = Math.max(SILENCE_DB, Math.min(audible, loud - ALWAYS_AUDIBLE_DB));
    voiceDb = Math.max(thresholdDb, loud - ALWAYS_AUDIBLE_DB);
  }

  /** By variance, so that a constant offset is silence. */
  private double measure(int frame) {
    double sum = 0;
    double squares = 0;
    for (int i = frame * FRAME_SAMPLES; i < (frame + 1) * FRAME_SAMPLES; i++) {
      sum += samples[i];
      squares += (double) samples[i] * samples[i];
    }
    double variance = (squares - sum * sum / FRAME_SAMPLES) / FRAME_SAMPLES;
    return 10 * StrictMath.log10(Math.max(variance, 1e-20));
  }

  Frames whole() {
    return new Frames(0, levelsDb.length);
  }

  float[] samples(Frames frames) {
    return Arrays.copyOfRange(
        samples, frames.start() * FRAME_SAMPLES, frames.end() * FRAME_SAMPLES);
  }

  int audibleFrames(Frames frames) {
    return (int) audible(frames).count();
  }

  /** Those that are about as loud as the loud parts, as vowels are and breath is not. */
  int loudFrames(Frames frames) {
    return (int) audible(frames).filter(frame -> levelsDb[frame] > voiceDb).count();
  }

  /** The audible stretches, in order. Quiet shorter than {@code pause} does not end one. */
  List<Frames> stretches(Frames frames, int pause) {
    List<Frames> stretches = new ArrayList<>();
    for (int frame : audible(frames).toArray()) {
      int last = stretches.size() - 1;
      if (last >= 0 && frame - stretches.get(last).end() < pause) {
        stretches.set(last, new Frames(stretches.get(last).start(), frame + 1));
      } else {
        stretches.add(new Frames(frame, frame + 1));
      }
    }
    return stretches;
  }

  private IntStream audible(Frames frames) {
    return IntStream.range(frames.start(), frames.end())
        .filter(frame -> levelsDb[frame] > thresholdDb);
  }
}
