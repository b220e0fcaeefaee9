package dev.reprise.inference.voice;

import dev.reprise.core.document.Vectors;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** CAM++, which gives a vector for a voice. Threads may share one. */
public final class VoiceEncoder implements AutoCloseable {
  private static final int LEAST_FRAMES = 30;

  private final Session filterBank;
  private final Session network;

  private VoiceEncoder(Session filterBank, Session network) {
    this.filterBank = filterBank;
    this.network = network;
  }

  public static VoiceEncoder open(PreparedModel model) {
    model.requireArchitecture(VoiceFiles.ENCODER.type());
    List<Session> graphs = Session.openAll(model, FilterBank.GRAPH, VoiceFiles.GRAPH);
    return new VoiceEncoder(graphs.get(0), graphs.get(1));
  }

  /** What {@link #embed} reads of some samples at 16 kHz. */
  public float[] features(float[] samples) {
    float[] padded = Arrays.copyOf(samples, Math.max(samples.length, FilterBank.FRAME));
    return filterBank.run(input -> input.put(padded), 1, 1, padded.length);
  }

  /**
   * A vector of unit length.
   *
   * @param heard whether the voice is to be listened to at a sample
   */
  public float[] embed(float[] features, IntPredicate heard) {
    int bands = FilterBank.BANDS;
    int[] chosen =
        IntStream.range(0, features.length / bands)
            .filter(frame -> heard.test(frame * FilterBank.HOP + FilterBank.FRAME / 2))
            .toArray();
    int frames = Math.max(LEAST_FRAMES, chosen.length);
    float[] input = new float[frames * bands];
    float[] mean = new float[bands];
    for (int frame = 0; frame < frames && chosen.length > 0; frame++) {
      System.arraycopy(
          features, chosen[frame % chosen.length] * bands, input, frame * bands, bands);
    }
    for (int i = 0; i < input.length; i++) {
      mean[i % bands] += input[i] / frames;
    }
    for (int i = 0; i < input.length; i++) {
      input[i] -= mean[i % bands];
    }
    return Vectors.unit(network.run(buffer -> buffer.put(input), 1, frames, bands));
  }

  @Override
  public void close() {
    filterBank.close();
    network.close();
  }
}
