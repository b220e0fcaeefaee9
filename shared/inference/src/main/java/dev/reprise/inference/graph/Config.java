package dev.reprise.inference.graph;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.RefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One of a model's published JSON files. Whatever is missing or unsupported refuses the model. */
public record Config(String origin, JsonNode json) {
  public static final String FILE = "config.json";

  public static Config read(Path file) throws IOException {
    return parse(file.toString(), Files.readAllBytes(file));
  }

  public static Config parse(String origin, byte[] bytes) {
    try {
      return new Config(origin, Json.MAPPER.readTree(bytes));
    } catch (IOException e) {
      throw new RefusedException(
          origin + " is not JSON. Replace the file, or choose another model", e);
    }
  }

  public JsonNode get(String field) {
    require(json.hasNonNull(field), "has no " + field);
    return json.get(field);
  }

  public int positive(String field) {
    require(get(field).intValue() > 0, "has an unusable " + field);
    return get(field).intValue();
  }

  /** Refuses any other value of a setting; one that is absent has the value supported. */
  public void expect(String field, String supported) {
    require(
        json.path(field).asText(supported).equals(supported),
        "sets %s to %s, and only %s is supported".formatted(field, json.path(field), supported));
  }

  public void require(boolean condition, String problem) {
    if (!condition) {
      throw new RefusedException("%s %s. Choose another model".formatted(origin, problem));
    }
  }
}
