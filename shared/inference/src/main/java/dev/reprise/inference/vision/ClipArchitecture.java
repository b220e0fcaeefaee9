package dev.reprise.inference.vision;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.inference.graph.Attention;
import dev.reprise.inference.graph.Blocks;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Safetensors;
import dev.reprise.inference.runtime.Tokenizer;
import dev.reprise.inference.text.TextEncoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** CLIP: two graphs that put pictures and texts in one space of unit vectors. */
public final class ClipArchitecture extends PictureArchitecture {
  public static final String MODEL_TYPE = "clip";

  private static final String TEXT_POSITIONS = "text_model.embeddings.position_embedding";

  @Override
  public List<String> files() {
    return List.of(Preprocessing.FILE, Tokenizer.FILE);
  }

  @Override
  String layers(Parts parts) {
    Graph graph = parts.graph();
    Tower tower = new Tower(graph, parts.weights(), parts.config(), "vision");
    String tokens =
        tower.tokens(
            parts.settings().input(graph, -1),
            "vision_model.embeddings.patch_embedding",
            parts.weights().tensor("vision_model.embeddings.class_embedding"),
            graph.floats(tower.blocks.weight("vision_model.embeddings.position_embedding")));
    // The published name has this spelling.
    String normed = tower.blocks.norm(tokens, "vision_model.pre_layrnorm");
    return tower.vector(normed, "post_layernorm", 0, "visual_projection");
  }

  @Override
  public void build(Path source, Safetensors weights, Path target) throws IOException {
    super.build(source, weights, target);
    try (Graph graph = new Graph(target, TextEncoder.GRAPH)) {
      Tower tower = new Tower(graph, weights, Config.read(source.resolve(Config.FILE)), "text");
      String ids = graph.input(TextEncoder.IDS, DataType.INT64, 1, -1);
      String tokens =
          graph.op(
              "Add",
              tower.blocks.embedding(ids, "text_model.embeddings.token_embedding"),
              tower.blocks.positions(ids, TEXT_POSITIONS));
      // With no padding, the last token is the end marker, which has seen all the others.
      graph.output(
          TextEncoder.VECTOR, tower.vector(tokens, "final_layer_norm", -1, "text_projection"));
      new TextEncoder.Settings(
              tower.blocks.weight("text_projection").rows(),
              tower.blocks.weight(TEXT_POSITIONS).rows())
          .write(source, target);
    }
  }

  /** Either half. A setting that its config leaves out has the value of the base model. */
  private static final class Tower extends Transformer {
    private static final float QUICK_GELU_SLOPE = 1.702f;

    private final String half;
    private final JsonNode settings;
    private final String activation;

    Tower(Graph graph, Safetensors weights, Config config, String half) {
      super(graph, blocks(graph, weights, config, half), ".layer_norm1", ".layer_norm2");
      this.half = half;
      settings = config.get(half + "_config");
      activation = settings.path("hidden_act").asText("quick_gelu");
      config.require(activation.matches("(quick_)?gelu"), "has the activation " + activation);
    }

    private static Blocks blocks(Graph graph, Safetensors weights, Config config, String half) {
      JsonNode epsilon = config.get(half + "_config").path("layer_norm_eps");
      return new Blocks(graph, weights, (float) epsilon.asDouble(1e-5));
    }

    String vector(String tokens, String lastNorm, int position, String projection) {
      String states =
          encode(
              tokens,
              half + "_model.encoder.layers.",
              settings.path("num_hidden_layers").asInt(12),
              half + "_model." + lastNorm);
      String pooled = graph.node("Gather", states, graph.longs(position)).with("axis", 1).result();
      return graph.op("LpNormalization", blocks.linear(pooled, projection));
    }

    @Override
    String attend(String input, String layer) {
      boolean isText = half.equals("text");
      int heads = settings.path("num_attention_heads").asInt(isText ? 8 : 12);
      String module = layer + ".self_attn.";
      return blocks.selfAttention(
          input,
          isText ? Attention.causal(heads) : Attention.fused(heads),
          module + "q_proj",
          module + "k_proj",
          module + "v_proj",
          module + "out_proj");
    }

    @Override
    String feed(String input, String layer) {
      String wide = blocks.linear(input, layer + ".mlp.fc1");
      String active =
          activation.equals("gelu")
              ? blocks.gelu(wide)
              : graph.fused("QuickGelu", wide).with("alpha", QUICK_GELU_SLOPE).result();
      return blocks.linear(active, layer + ".mlp.fc2");
    }
  }
}
