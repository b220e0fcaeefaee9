package dev.reprise.inference.classify;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.error.BadInputException;
import dev.reprise.inference.runtime.Batches;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Scores sound with a user's bundle. Threads may share one. */
public final class SoundClassifier implements AutoCloseable {
  private static final double SOURCE_RATE = 16_000;
  private static final int SINC_LOBES = 16;

  private final Session session;
  private final Bundle bundle;
  private final Bundle.Waveform waveform;

  private SoundClassifier(Session session, Bundle bundle) {
    this.session = session;
    this.bundle = bundle;
    waveform = requireNonNull(bundle.waveform());
  }

  /** The model must be a bundle that takes a waveform. */
  public static SoundClassifier open(PreparedModel model) {
    Bundle bundle = Bundle.of(model).orElseThrow();
    return new SoundClassifier(Session.open(model, BundleFiles.SOUND_GRAPH), bundle);
  }

  public List<String> labels() {
    return bundle.labels();
  }

  /**
   * A score for each label. Clips go one at a time, so that none is padded to another's length.
   *
   * @param samples mono, at 16 kHz
   */
  public float[] scores(float[] samples) {
    float[] clip = resampled(samples, waveform.rate() / SOURCE_RATE);
    long[] shape = session.inputShape();
    if (shape.length < 2) {
      throw new BadInputException(
          "the model's input is not [batch, samples]. Export it with a batch axis");
    }
    int last = shape.length - 1;
    int length = shape[last] > 0 ? (int) shape[last] : clip.length;
    if (clip.length > length + 1) {
      throw new BadInputException(
          "the model takes %d samples. Lower longest_seconds in its config.json".formatted(length));
    }
    float[] input = Arrays.copyOf(clip, length);
    for (int i = 0; i < length; i++) {
      input[i] = (input[i] - waveform.mean()) / waveform.deviation();
    }
    Function<List<float[]>, float[]> run =
        batch -> {
          Arrays.fill(shape, 1);
          shape[0] = batch.size();
          shape[last] = length;
          return session.run(buffer -> batch.forEach(buffer::put), shape);
        };
    return bundle.scores(Batches.run(List.of(input), 1, session.fixedBatch(), run).get(0));
  }

  /** By a sinc under a Hann window, which stops at half the lower of the two rates. */
  static float[] resampled(float[] samples, double ratio) {
    if (ratio == 1) {
      return samples;
    }
    double band = Math.min(1, ratio);
    double reach = SINC_LOBES / band;
    float[] result = new float[(int) (samples.length * ratio)];
    for (int i = 0; i < result.length; i++) {
      double at = i / ratio;
      int end = (int) Math.min(samples.length - 1, at + reach);
      for (int tap = (int) Math.max(0, Math.ceil(at - reach)); tap <= end; tap++) {
        double angle = Math.PI * (tap - at) * band;
        double sinc = angle == 0 ? 1 : Math.sin(angle) / angle;
        result[i] += (float) (samples[tap] * band * sinc * (1 + Math.cos(angle / SINC_LOBES)) / 2);
      }
    }
    return result;
  }

  @Override
  public void close() {
    session.close();
  }
}
