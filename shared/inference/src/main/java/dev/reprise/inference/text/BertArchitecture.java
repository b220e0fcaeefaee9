package dev.reprise.inference.text;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.reprise.inference.graph.Architecture;
import dev.reprise.inference.graph.Attention;
import dev.reprise.inference.graph.Blocks;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Safetensors;
import dev.reprise.inference.runtime.Tokenizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** BERT with the pooling of a sentence-transformers model: token ids in, one unit vector out. */
public final class BertArchitecture implements Architecture {
  public static final String MODEL_TYPE = "bert";

  private static final String SENTENCE_CONFIG = "sentence_bert_config.json";
  private static final String POOLING_CONFIG = "1_Pooling/config.json";
  private static final String MODULES = "modules.json";

  @Override
  public List<String> files() {
    return List.of(Tokenizer.FILE, SENTENCE_CONFIG, POOLING_CONFIG, MODULES);
  }

  @Override
  public void build(Path source, Safetensors weights, Path target) throws IOException {
    Config config = Config.read(source.resolve(Config.FILE));
    config.expect("hidden_act", "gelu");
    config.expect("position_embedding_type", "absolute");
    Config modules = Config.read(source.resolve(MODULES));
    modules.require(
        modules.json().findValuesAsText("type").stream()
            .allMatch(type -> type.matches(".*\\.(Transformer|Pooling|Normalize)")),
        "has a step besides Transformer, Pooling and Normalize");
    int maxTokens =
        Math.min(
            Config.read(source.resolve(SENTENCE_CONFIG)).positive("max_seq_length"),
            config.positive("max_position_embeddings"));
    try (Graph graph = new Graph(target, TextEncoder.GRAPH)) {
      float epsilon = config.get("layer_norm_eps").floatValue();
      Blocks blocks = new Blocks(graph, weights, epsilon);
      String states = embed(graph, blocks);
      for (int layer = 0; layer < config.positive("num_hidden_layers"); layer++) {
        states =
            layer(blocks, states, "encoder.layer." + layer, config.positive("num_attention_heads"));
      }
      String pooled = pool(graph, states, Config.read(source.resolve(POOLING_CONFIG)));
      graph.output(TextEncoder.VECTOR, graph.op("LpNormalization", pooled));
    }
    new TextEncoder.Settings(config.positive("hidden_size"), maxTokens).write(source, target);
  }

  private static String embed(Graph graph, Blocks blocks) {
    String ids = graph.input(TextEncoder.IDS, DataType.INT64, 1, -1);
    String words = blocks.embedding(ids, "embeddings.word_embeddings");
    String positions = blocks.positions(ids, "embeddings.position_embeddings");
    String firstSegment = graph.floats(blocks.weight("embeddings.token_type_embeddings").row(0));
    return blocks
        .addAndNorm(words, graph.op("Add", positions, firstSegment), "embeddings.LayerNorm")
        .normed();
  }

  private static String layer(Blocks blocks, String input, String layer, int heads) {
    String attention = layer + ".attention";
    String attended =
        blocks.selfAttention(
            input,
            Attention.fused(heads),
            attention + ".self.query",
            attention + ".self.key",
            attention + ".self.value",
            attention + ".output.dense");
    String middle = blocks.addAndNorm(input, attended, attention + ".output.LayerNorm").normed();
    String fed = blocks.feedForward(middle, layer + ".intermediate.dense", layer + ".output.dense");
    return blocks.addAndNorm(middle, fed, layer + ".output.LayerNorm").normed();
  }

  private static String pool(Graph graph, String states, Config pooling) {
    pooling.expect("pooling_mode_max_tokens", "false");
    boolean mean = pooling.get("pooling_mode_mean_tokens").asBoolean();
    pooling.require(
        mean != pooling.get("pooling_mode_cls_token").asBoolean(),
        "pools by neither the mean nor the first token");
    return mean ? graph.op("ReduceMean", states, graph.longs(1)) : graph.slice(states, 1, 0, 1);
  }
}
