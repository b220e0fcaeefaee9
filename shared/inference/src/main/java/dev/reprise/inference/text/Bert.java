package dev.reprise.inference.text;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.reprise.inference.graph.Attention;
import dev.reprise.inference.graph.Blocks;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Safetensors;

/** The encoder of BERT, and that of DistilBERT, which has other names and no segments. */
final class Bert {
  static final String DISTILLED_TYPE = "distilbert";

  /** DistilBERT's config does not state it. */
  private static final float DISTILLED_EPSILON = 1e-12f;

  private record Layer(
      String query,
      String key,
      String value,
      String output,
      String attentionNorm,
      String expand,
      String contract,
      String outputNorm) {}

  private final Graph graph;
  private final Config config;
  private final boolean distilled;
  private final Blocks blocks;

  Bert(Graph graph, Safetensors weights, Config config) {
    this.graph = graph;
    this.config = config;
    distilled = config.get("model_type").asText().equals(DISTILLED_TYPE);
    config.expect(distilled ? "activation" : "hidden_act", "gelu");
    config.expect("position_embedding_type", "absolute");
    blocks =
        new Blocks(
            graph,
            weights,
            distilled ? DISTILLED_EPSILON : config.get("layer_norm_eps").floatValue());
  }

  Blocks blocks() {
    return blocks;
  }

  boolean isDistilled() {
    return distilled;
  }

  /** The last layer's state of each token. {@code prefix} stands before every module's name. */
  String states(String prefix) {
    String states = embed(prefix + "embeddings.");
    int heads = config.positive(distilled ? "n_heads" : "num_attention_heads");
    for (int i = 0; i < config.positive(distilled ? "n_layers" : "num_hidden_layers"); i++) {
      states = apply(states, layer(prefix, i), heads);
    }
    return states;
  }

  private String embed(String module) {
    String ids = graph.input(TextEncoder.IDS, DataType.INT64, 1, -1);
    String words = blocks.embedding(ids, module + "word_embeddings");
    String places = blocks.positions(ids, module + "position_embeddings");
    if (!distilled) {
      String firstSegment = graph.floats(blocks.weight(module + "token_type_embeddings").row(0));
      places = graph.op("Add", places, firstSegment);
    }
    return blocks.addAndNorm(words, places, module + "LayerNorm").normed();
  }

  private Layer layer(String prefix, int number) {
    String at = prefix + (distilled ? "transformer" : "encoder") + ".layer." + number + ".";
    return distilled
        ? new Layer(
            at + "attention.q_lin",
            at + "attention.k_lin",
            at + "attention.v_lin",
            at + "attention.out_lin",
            at + "sa_layer_norm",
            at + "ffn.lin1",
            at + "ffn.lin2",
            at + "output_layer_norm")
        : new Layer(
            at + "attention.self.query",
            at + "attention.self.key",
            at + "attention.self.value",
            at + "attention.output.dense",
            at + "attention.output.LayerNorm",
            at + "intermediate.dense",
            at + "output.dense",
            at + "output.LayerNorm");
  }

  private String apply(String input, Layer layer, int heads) {
    String attended =
        blocks.selfAttention(
            input, Attention.fused(heads), layer.query, layer.key, layer.value, layer.output);
    String middle = blocks.addAndNorm(input, attended, layer.attentionNorm).normed();
    String fed = blocks.feedForward(middle, layer.expand, layer.contract);
    return blocks.addAndNorm(middle, fed, layer.outputNorm).normed();
  }
}
