package dev.reprise.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.inference.testing.SafetensorsWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;

/** The published files of a one-layer BERT with random weights. */
final class ToyModel {
  static final int WIDTH = 32;

  private ToyModel() {}

  static Map<String, byte[]> files(long seed) {
    Map<String, byte[]> files = new HashMap<>();
    BiConsumer<String, String> put = (name, json) -> files.put(name, json.getBytes(UTF_8));
    put.accept(
        "config.json",
        """
        {"model_type": "bert", "hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2,
         "max_position_embeddings": 16, "layer_norm_eps": 1e-12}
        """);
    put.accept(
        "tokenizer.json",
        """
        {"pre_tokenizer": {"type": "Whitespace"},
         "model": {"type": "WordLevel", "unk_token": "?", "vocab": {"?": 0, "sea": 1, "lamp": 2}}}
        """);
    put.accept("modules.json", "[]");
    put.accept("sentence_bert_config.json", "{\"max_seq_length\": 16}");
    put.accept(
        "1_Pooling/config.json",
        "{\"pooling_mode_mean_tokens\": true, \"pooling_mode_cls_token\": false}");
    files.put("model.safetensors", weights(new Random(seed)));
    return files;
  }

  private static byte[] weights(Random random) {
    SafetensorsWriter writer = new SafetensorsWriter();
    String modules =
        """
        embeddings.word_embeddings embeddings.position_embeddings embeddings.token_type_embeddings
        embeddings.LayerNorm ~attention.self.query ~attention.self.key ~attention.self.value
        ~attention.output.dense ~attention.output.LayerNorm ~intermediate.dense ~output.dense
        ~output.LayerNorm
        """;
    for (String module : List.of(modules.replace("~", "encoder.layer.0.").split("\\s+"))) {
      boolean norm = module.endsWith("LayerNorm");
      float[] values = new float[(norm ? 1 : WIDTH) * WIDTH];
      for (int i = 0; i < values.length; i++) {
        values[i] = random.nextFloat() - 0.5f;
      }
      writer.add(module + ".weight", norm ? List.of(WIDTH) : List.of(WIDTH, WIDTH), values);
    }
    return writer.bytes();
  }

  static void write(Map<String, byte[]> files, Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
  }
}
