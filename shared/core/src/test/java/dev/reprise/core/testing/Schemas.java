package dev.reprise.core.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;

/** Holds JSON to a schema. */
public final class Schemas {
  private Schemas() {}

  /** A field that the schema does not describe counts as one too. */
  public static List<String> violations(JsonNode schema, JsonNode value) {
    JsonNode strict = schema.deepCopy();
    forbidOtherFields(strict);
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(strict)
        .validate(value)
        .stream()
        .map(String::valueOf)
        .toList();
  }

  private static void forbidOtherFields(JsonNode schema) {
    if (schema.path("type").asText().equals("object") && schema.has("properties")) {
      ((ObjectNode) schema).put("additionalProperties", false);
    }
    schema.forEach(Schemas::forbidOtherFields);
  }
}
