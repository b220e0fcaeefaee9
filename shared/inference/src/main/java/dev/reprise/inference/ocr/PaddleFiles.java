package dev.reprise.inference.ocr;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.reprise.core.Json;
import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.ReadyGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The two halves of PP-OCR, as PaddlePaddle publishes them. */
public enum PaddleFiles implements ReadyGraph {
  FINDER("det"),
  READER("rec");

  static final String GRAPH = "inference";
  static final String CHARACTERS = "characters.json";

  private static final String GRAPH_FILE = GRAPH + ".onnx";
  private static final String SETTINGS_FILE = "inference.yml";

  private final String half;

  PaddleFiles(String half) {
    this.half = half;
  }

  public static Optional<PaddleFiles> named(String model) {
    return Stream.of(values())
        .filter(files -> model.contains("PP-OCR") && model.endsWith("_" + files.half + "_onnx"))
        .findFirst();
  }

  public String type() {
    return "pp_ocr_" + half;
  }

  @Override
  public List<String> files() {
    return this == FINDER ? List.of(GRAPH_FILE) : List.of(GRAPH_FILE, SETTINGS_FILE);
  }

  @Override
  public void install(Path source, Path target) throws IOException {
    Files.copy(source.resolve(GRAPH_FILE), target.resolve(GRAPH_FILE));
    if (this == READER) {
      Files.write(
          target.resolve(CHARACTERS), Json.bytes(characters(source.resolve(SETTINGS_FILE))));
    }
  }

  private static List<String> characters(Path file) throws IOException {
    try {
      Config settings = new Config(file.toString(), new YAMLMapper().readTree(file.toFile()));
      JsonNode characters = settings.get("PostProcess").path("character_dict");
      settings.require(!characters.isEmpty(), "has no character_dict");
      return characters.valueStream().map(JsonNode::asText).toList();
    } catch (JsonProcessingException e) {
      throw new RefusedException(file + " is not YAML. Replace it, or choose another model", e);
    }
  }
}
