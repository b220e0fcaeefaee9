package dev.reprise.inference.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.testing.Models;
import dev.reprise.inference.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BundleTest {
  private static final String NAME = "me/own";
  private static final String COLOURS =
      """
      {"model_type": "onnx_classifier", "input": "pixels", "labels": ["red", "green", "blue"],
       "activation": "sigmoid", "size": [8, 6], "mean": [0.5, 0, 0], "deviation": [0.25, 1, 1]}
      """;
  private static final String LEVEL =
      """
      {"model_type": "onnx_classifier", "input": "waveform", "labels": ["sum"],
       "activation": "none", "rate": 8000, "longest_seconds": 1, "deviation": 0.5}
      """;

  @TempDir Path folder;

  /** A graph that reduces over the last axes of its input. */
  private PreparedModel bundle(String config, String reduction, long... shape) throws IOException {
    Path own = Files.createDirectories(folder.resolve(NAME));
    Files.writeString(own.resolve("config.json"), config);
    try (Graph graph = new Graph(own, "model")) {
      String axes = shape.length == 4 ? graph.longs(2, 3) : graph.longs(1);
      graph.output("y", graph.op(reduction, graph.input("x", DataType.FLOAT, shape), axes));
    }
    return Models.prepare(NAME, folder, folder.resolve("cache"));
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1, 4})
  void scoresPixelsAsItsConfigSaysWhateverBatchItTakes(int batch) throws IOException {
    try (PictureClassifier classifier =
        PictureClassifier.open(bundle(COLOURS, "ReduceMean", batch, 3, 6, 8))) {
      List<float[]> scores =
          classifier.scores(List.of(Pictures.plain(0xff0000), Pictures.plain(0x0000ff)));

      assertThat(scores).hasSize(2);
      assertThat(scores.get(0)).containsExactly(new float[] {0.881f, 0.5f, 0.5f}, within(1e-3f));
      assertThat(scores.get(1)).containsExactly(new float[] {0.119f, 0.5f, 0.731f}, within(1e-3f));
    }
  }

  @ParameterizedTest
  @CsvSource({"-1, -1", "2, 8000"})
  void scoresSoundAtItsOwnRate(int batch, int length) throws IOException {
    float[] halfASecond = new float[8000];
    Arrays.fill(halfASecond, 0.25f);
    try (SoundClassifier classifier =
        SoundClassifier.open(bundle(LEVEL, "ReduceSum", batch, length))) {
      assertThat(classifier.scores(halfASecond)[0]).isCloseTo(4000 * 0.25f / 0.5f, within(2f));
    }
  }

  @ParameterizedTest
  @CsvSource({"1000, 8000, 1", "1000, 44100, 1", "6000, 8000, 0"})
  void resamplingKeepsTheTonesThatFitAndNoOthers(int hertz, double rate, int gain) {
    float[] tone = new float[1600];
    for (int i = 0; i < tone.length; i++) {
      tone[i] = (float) Math.sin(2 * Math.PI * hertz * i / 16_000);
    }
    float[] resampled = SoundClassifier.resampled(tone, rate / 16_000);

    for (int i = 100; i < resampled.length - 100; i++) {
      assertThat((double) resampled[i])
          .isCloseTo(gain * Math.sin(2 * Math.PI * hertz * i / rate), within(0.01));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sigmoid, relu, softmax or sigmoid",
    "green, red, different labels",
    "'[8, 6]', 0, size",
    "0.25, 0, deviation",
    "pixels, waveform, has no rate"
  })
  void aWrongConfigIsRefusedByItsField(String right, String wrong, String complaint) {
    assertThatThrownBy(() -> bundle(COLOURS.replace(right, wrong), "ReduceMean", 1, 3, 6, 8))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void aGraphThatGivesALabelsNumberInPlaceOfScoresIsNamed() throws IOException {
    Path own = Files.createDirectories(folder.resolve(NAME));
    Files.writeString(own.resolve("config.json"), LEVEL);
    try (Graph graph = new Graph(own, "model")) {
      String samples = graph.input("x", DataType.FLOAT, -1, -1);
      graph.output("label", graph.node("ArgMax", samples).with("axis", 1).result());
    }

    try (SoundClassifier classifier =
        SoundClassifier.open(Models.prepare(NAME, folder, folder.resolve("cache")))) {
      assertThatThrownBy(() -> classifier.scores(new float[8000]))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("output label is not a tensor of floats");
    }
  }

  @Test
  void labelsThatDoNotFitTheGraphAreNamed() throws IOException {
    try (PictureClassifier classifier =
        PictureClassifier.open(
            bundle(COLOURS.replace("\"red\", ", ""), "ReduceMean", 1, 3, 6, 8))) {
      assertThatThrownBy(() -> classifier.scores(List.of(Pictures.pattern())))
          .hasMessageContaining("gives 3 scores, and has 2 labels");
    }
  }
}
