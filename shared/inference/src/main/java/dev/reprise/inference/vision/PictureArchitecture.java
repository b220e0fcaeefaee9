package dev.reprise.inference.vision;

import dev.reprise.inference.graph.Architecture;
import dev.reprise.inference.graph.Blocks;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Safetensors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A family of models that takes pictures. */
abstract class PictureArchitecture implements Architecture {
  /** What one graph is made from. */
  record Parts(Graph graph, Safetensors weights, Config config, PictureSettings settings) {
    Blocks blocks(double usualEpsilon) {
      return new Blocks(
          graph, weights, (float) config.json().path("layer_norm_eps").asDouble(usualEpsilon));
    }

    /** A classifier's probabilities. */
    String scores(String logits) {
      boolean several = config.json().path("problem_type").asText().startsWith("multi_label");
      return graph.op(several ? "Sigmoid" : "Softmax", logits);
    }
  }

  /** Adds the layers to the graph, and gives their result. */
  abstract String layers(Parts parts);

  @Override
  public List<String> files() {
    return List.of(Preprocessing.FILE);
  }

  @Override
  public void build(Path source, Safetensors weights, Path target) throws IOException {
    Config config = Config.read(source.resolve(Config.FILE));
    PictureSettings settings = PictureSettings.read(source, config);
    try (Graph graph = new Graph(target, PictureSettings.GRAPH)) {
      graph.output(PictureSettings.OUTPUT, layers(new Parts(graph, weights, config, settings)));
    }
    settings.write(target);
  }
}
