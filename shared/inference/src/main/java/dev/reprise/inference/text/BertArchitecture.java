package dev.reprise.inference.text;

import dev.reprise.inference.graph.Architecture;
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
      String states = new Bert(graph, weights, config).states("");
      String pooled = pool(graph, states, Config.read(source.resolve(POOLING_CONFIG)));
      graph.output(TextEncoder.VECTOR, graph.op("LpNormalization", pooled));
    }
    new TextEncoder.Settings(config.positive("hidden_size"), maxTokens).write(source, target);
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
