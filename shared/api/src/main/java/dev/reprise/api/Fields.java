package dev.reprise.api;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.Reasons;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The JSON object in a request's body. A field that is null counts as absent. */
final class Fields {
  private final JsonNode object;

  private Fields(JsonNode object) {
    this.object = object;
  }

  static Fields parse(byte[] body, Set<String> known) {
    JsonNode object;
    try {
      object =
          Json.MAPPER
              .reader()
              .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readTree(body);
    } catch (IOException e) {
      throw new Refusal(400, "the body is not JSON: " + Reasons.of(e));
    }
    if (!object.isObject()) {
      throw new Refusal(
          400,
          "the body is not a JSON object. Send one, with some of: "
              + String.join(", ", new TreeSet<>(known)));
    }
    object.fieldNames().forEachRemaining(name -> Asked.refuseUnknown("field", name, known));
    return new Fields(object);
  }

  boolean has(String name) {
    return object.hasNonNull(name);
  }

  String text(String name) {
    return field(name, JsonNode::isTextual, "a string").asText();
  }

  boolean flag(String name) {
    return has(name) && field(name, JsonNode::isBoolean, "true or false").asBoolean();
  }

  long count(String name) {
    return field(
            name,
            value -> value.isIntegralNumber() && value.canConvertToLong() && value.asLong() >= 0,
            "a whole number, not below 0")
        .asLong();
  }

  @Nullable Integer number(String name) {
    return has(name) ? (int) Math.min(Integer.MAX_VALUE, count(name)) : null;
  }

  List<String> texts(String name) {
    return !has(name)
        ? List.of()
        : field(
                name,
                value -> value.isArray() && value.valueStream().allMatch(JsonNode::isTextual),
                "a list of strings")
            .valueStream()
            .map(JsonNode::asText)
            .toList();
  }

  private JsonNode field(String name, Predicate<JsonNode> fits, String wanted) {
    if (!fits.test(object.path(name))) {
      throw new Refusal(400, "the field " + name + " must be " + wanted);
    }
    return object.path(name);
  }
}
