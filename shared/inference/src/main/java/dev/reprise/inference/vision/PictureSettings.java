package dev.reprise.inference.vision;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.runtime.PreparedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a prepared picture model holds beside its graph, which has one input and one output.
 *
 * @param labels empty for a model that gives vectors
 * @param batch how many pictures are worth running at once
 */
public record PictureSettings(Preprocessing preprocessing, List<String> labels, int batch) {
  public static final String GRAPH = "picture";

  static final String OUTPUT = "result";

  private static final String FILE = "picture.json";

  /** On one core, larger batches of the built graphs take more memory and no less time. */
  private static final int BUILT_BATCH = 4;

  /** Reads them from a published model. */
  static PictureSettings read(Path source, Config config) throws IOException {
    JsonNode names = config.json().path("id2label");
    List<String> labels =
        IntStream.range(0, names.size())
            .mapToObj(id -> names.path(Integer.toString(id)).asText(Integer.toString(id)))
            .toList();
    return new PictureSettings(Preprocessing.read(source), labels, BUILT_BATCH);
  }

  static PictureSettings of(PreparedModel model) {
    return Json.read(model.read(FILE), PictureSettings.class);
  }

  /** Declares the graph's input; a negative batch size may differ from run to run. */
  String input(Graph graph, int batchSize) {
    Resizing size = preprocessing.resizing();
    boolean any = size.width() == 0;
    return graph.input(
        "pixels",
        DataType.FLOAT,
        batchSize,
        Resampler.CHANNELS,
        any ? -1 : size.height(),
        any ? -1 : size.width());
  }

  public void write(Path target) throws IOException {
    Files.write(target.resolve(FILE), Json.bytes(this));
  }
}
