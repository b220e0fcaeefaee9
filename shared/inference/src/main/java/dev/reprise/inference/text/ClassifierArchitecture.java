package dev.reprise.inference.text;

import dev.reprise.inference.graph.Architecture;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Safetensors;
import dev.reprise.inference.runtime.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** BERT or DistilBERT with a head that gives each label's probability, for a text or each token. */
public enum ClassifierArchitecture implements Architecture {
  OF_TEXTS("text-classification", "ForSequenceClassification"),
  OF_TOKENS("token-classification", "ForTokenClassification");

  private final String type;
  private final String head;

  ClassifierArchitecture(String type, String head) {
    this.type = type;
    this.head = head;
  }

  /** These have the {@code model_type} of a bare encoder, so their class tells them apart. */
  public static Optional<ClassifierArchitecture> of(Config config) {
    String name = config.json().path("architectures").path(0).asText();
    return Stream.of(values())
        .filter(one -> name.equals("Bert" + one.head) || name.equals("DistilBert" + one.head))
        .findFirst();
  }

  public String type() {
    return type;
  }

  @Override
  public List<String> files() {
    return List.of(WordPieces.VOCABULARY, WordPieces.CONFIG);
  }

  @Override
  public void build(Path source, Safetensors weights, Path target) throws IOException {
    Config config = Config.read(source.resolve(Config.FILE));
    config.expect("problem_type", "single_label_classification");
    List<String> labels =
        IntStream.range(0, config.get("id2label").size())
            .mapToObj(id -> config.get("id2label").path(Integer.toString(id)).asText())
            .toList();
    config.require(labels.size() > 1 && !labels.contains(""), "has an unusable id2label");
    try (Graph graph = new Graph(target, TextClassifier.GRAPH)) {
      Bert bert = new Bert(graph, weights, config);
      String states = bert.states(config.get("model_type").asText() + ".");
      String features = this == OF_TOKENS ? states : pool(graph, bert, states);
      graph.output(
          TextClassifier.ODDS,
          graph.op("Softmax", bert.blocks().exactLinear(features, "classifier")));
    }
    Files.write(target.resolve(Tokenizer.FILE), WordPieces.tokenizer(source));
    new TextClassifier.Settings(labels, config.positive("max_position_embeddings")).write(target);
  }

  private static String pool(Graph graph, Bert bert, String states) {
    String first = graph.slice(states, 1, 0, 1);
    return bert.isDistilled()
        ? graph.op("Relu", bert.blocks().exactLinear(first, "pre_classifier"))
        : graph.op("Tanh", bert.blocks().exactLinear(first, "bert.pooler.dense"));
  }
}
