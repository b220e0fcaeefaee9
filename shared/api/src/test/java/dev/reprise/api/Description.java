package dev.reprise.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.reprise.core.Json;
import dev.reprise.core.testing.Schemas;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;

/** The OpenAPI description, which every reply in these tests is held to. */
final class Description {
  static final JsonNode TREE = read();

  private Description() {}

  private static JsonNode read() {
    try (InputStream in = Api.class.getResourceAsStream("openapi.yaml")) {
      return new YAMLMapper().readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode followed(JsonNode node) {
    return node.has("$ref") ? TREE.at(node.get("$ref").asText().substring(1)) : node;
  }

  static JsonNode operation(Route route) {
    return TREE.path("paths").path(route.path()).path(route.method().toLowerCase(Locale.ROOT));
  }

  static void check(Route route, int status, String type, byte[] body) {
    JsonNode responses = operation(route).path("responses");
    JsonNode content =
        followed(responses.path(status >= 400 ? "default" : Integer.toString(status)))
            .path("content");
    JsonNode described =
        content.has("*/*") ? content.get("*/*") : content.path(type.split(";", 2)[0]);
    assertThat(described.isObject())
        .as("%s %s describes %s as %s", route.method(), route.path(), status, type)
        .isTrue();
    if (described.has("schema")) {
      ObjectNode schema = described.get("schema").deepCopy();
      schema.set("components", TREE.get("components").deepCopy());
      assertThat(Schemas.violations(schema, Json.read(body, JsonNode.class))).isEmpty();
    }
  }
}
