package dev.reprise.inference.vision;

import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;

/** ViT with its classifier: pictures in, the probability of each label out. */
public final class VitArchitecture extends PictureArchitecture {
  public static final String MODEL_TYPE = "vit";

  @Override
  String layers(Parts parts) {
    Config config = parts.config();
    config.expect("hidden_act", "gelu");
    Graph graph = parts.graph();
    Transformer body =
        new Transformer(graph, parts.blocks(1e-12), ".layernorm_before", ".layernorm_after") {
          @Override
          String attend(String input, String layer) {
            return vitAttention(input, layer, config.positive("num_attention_heads"));
          }

          @Override
          String feed(String input, String layer) {
            return blocks.feedForward(
                input, layer + ".intermediate.dense", layer + ".output.dense");
          }
        };
    String tokens =
        body.tokens(
            parts.settings().input(graph, -1),
            "vit.embeddings.patch_embeddings.projection",
            parts.weights().tensor("vit.embeddings.cls_token"),
            graph.floats(parts.weights().tensor("vit.embeddings.position_embeddings")));
    String states =
        body.encode(
            tokens, "vit.encoder.layer.", config.positive("num_hidden_layers"), "vit.layernorm");
    return parts.scores(body.blocks.linear(graph.slice(states, 1, 0, 1), "classifier"));
  }
}
