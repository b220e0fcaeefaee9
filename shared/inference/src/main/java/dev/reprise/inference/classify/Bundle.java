package dev.reprise.inference.classify;

import dev.reprise.core.Json;
import dev.reprise.core.error.BadInputException;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Scores;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about their own ONNX classifier.
 *
 * @param waveform null if it takes pixels
 */
public record Bundle(List<String> labels, Activation activation, @Nullable Waveform waveform) {
  public static final String MODEL_TYPE = "onnx_classifier";

  static final String FILE = "bundle.json";

  /** What turns the graph's output into scores. */
  public enum Activation {
    SOFTMAX,
    SIGMOID,
    NONE
  }

  /** How sound is given to the graph. */
  public record Waveform(int rate, long longestNs, float mean, float deviation) {}

  /** Empty for a model that was built from safetensors. */
  public static Optional<Bundle> of(PreparedModel model) {
    return model.architecture().equals(MODEL_TYPE)
        ? Optional.of(Json.read(model.read(FILE), Bundle.class))
        : Optional.empty();
  }

  float[] scores(float[] row) {
    if (row.length != labels.size()) {
      throw new BadInputException(
          "the model gives %d scores, and has %d labels. Correct the labels in its config.json"
              .formatted(row.length, labels.size()));
    }
    double peak = row[Scores.best(row, 0, row.length)];
    double total = IntStream.range(0, row.length).mapToDouble(i -> Math.exp(row[i] - peak)).sum();
    float[] scores = new float[row.length];
    for (int i = 0; i < row.length; i++) {
      scores[i] =
          switch (activation) {
            case SOFTMAX -> (float) (Math.exp(row[i] - peak) / total);
            case SIGMOID -> (float) (1 / (1 + Math.exp(-row[i])));
            case NONE -> row[i];
          };
      if (!Float.isFinite(scores[i])) {
        throw new BadInputException("the model gives a score that is no number. Check its graph");
      }
    }
    return scores;
  }
}
