package dev.reprise.inference.speech;

import dev.reprise.core.Json;
import dev.reprise.inference.graph.Architecture;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Safetensors;
import dev.reprise.inference.runtime.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Whisper: an encoder graph, a decoder graph and a table of tokens. */
public final class WhisperArchitecture implements Architecture {
  public static final String MODEL_TYPE = "whisper";

  static final float NORM_EPSILON = 1e-5f;

  private static final String GENERATION_CONFIG = "generation_config.json";

  @Override
  public List<String> files() {
    return List.of(GENERATION_CONFIG, Tokenizer.FILE);
  }

  @Override
  public void build(Path source, Safetensors weights, Path target) throws IOException {
    Config config = Config.read(source.resolve(Config.FILE));
    config.expect("activation_function", "gelu");
    config.expect("scale_embedding", "false");
    config.expect("max_source_positions", Integer.toString(WhisperSettings.FRAMES));
    Config generation = Config.read(source.resolve(GENERATION_CONFIG));
    WhisperSettings settings = WhisperSettings.of(config, generation);
    try (Graph graph = new Graph(target, EncoderGraph.NAME)) {
      new EncoderGraph(graph, weights, settings).build(config);
    }
    try (Graph graph = new Graph(target, DecoderGraph.NAME)) {
      new DecoderGraph(graph, weights, settings).build(generation);
    }
    Config tokenizer = Config.read(source.resolve(Tokenizer.FILE));
    Files.write(target.resolve(TokenTable.FILE), TokenTable.build(tokenizer, settings.endOfText()));
    Files.copy(source.resolve(Tokenizer.FILE), target.resolve(Tokenizer.FILE));
    Files.write(target.resolve(WhisperSettings.FILE), Json.bytes(settings));
  }
}
