package dev.reprise.inference.vision;

import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Tensor;
import java.util.List;

/** DINOv2: pictures in, and the class token of each out, as a unit vector. */
public final class DinoArchitecture extends PictureArchitecture {
  public static final String MODEL_TYPE = "dinov2";

  private static final String PROJECTION = "embeddings.patch_embeddings.projection";

  @Override
  String layers(Parts parts) {
    Config config = parts.config();
    config.expect("hidden_act", "gelu");
    config.expect("use_swiglu_ffn", "false");
    Graph graph = parts.graph();
    Body body = new Body(parts);
    String tokens =
        body.tokens(
            parts.settings().input(graph, -1),
            PROJECTION,
            parts.weights().tensor("embeddings.cls_token"),
            positions(parts));
    String states =
        body.encode(tokens, "encoder.layer.", config.positive("num_hidden_layers"), "layernorm");
    return graph.op("LpNormalization", graph.slice(states, 1, 0, 1));
  }

  /** They were learnt for a larger picture, and are interpolated to this one's patches. */
  private static String positions(Parts parts) {
    Graph graph = parts.graph();
    Tensor learnt = parts.weights().tensor("embeddings.position_embeddings");
    int count = learnt.shape().get(1);
    int width = learnt.shape().get(2);
    long side = Math.round(Math.sqrt(count - 1));
    int patch = parts.config().positive("patch_size");
    Resizing size = parts.settings().preprocessing().resizing();
    String all = graph.floats(learnt);
    String grid =
        graph.transpose(
            graph.reshape(graph.slice(all, 1, 1, count), 1, side, side, width), 0, 3, 1, 2);
    String wanted = graph.longs(1, width, size.height() / patch, size.width() / patch);
    String resized =
        graph.node("Resize", grid, Graph.NONE, Graph.NONE, wanted).with("mode", "cubic").result();
    return graph.concat(
        List.of(
            graph.slice(all, 1, 0, 1),
            graph.transpose(graph.reshape(resized, 1, width, -1), 0, 2, 1)),
        1);
  }

  private static final class Body extends Transformer {
    private final Parts parts;

    Body(Parts parts) {
      super(parts.graph(), parts.blocks(1e-6), ".norm1", ".norm2");
      this.parts = parts;
    }

    @Override
    String attend(String input, String layer) {
      int heads = parts.config().positive("num_attention_heads");
      return scaled(vitAttention(input, layer, heads), layer + ".layer_scale1");
    }

    @Override
    String feed(String input, String layer) {
      return scaled(
          blocks.feedForward(input, layer + ".mlp.fc1", layer + ".mlp.fc2"),
          layer + ".layer_scale2");
    }

    private String scaled(String input, String module) {
      return graph.op("Mul", input, graph.floats(parts.weights().tensor(module + ".lambda1")));
    }
  }
}
