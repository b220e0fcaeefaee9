package dev.reprise.core.recipe;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Recipe files as YAML and JSON. Kept apart, so that a run with no recipe file loads no YAML. */
final class RecipeSyntax {
  private RecipeSyntax() {}

  /** Hands over the tree, and the line of each key by its JSON pointer. */
  static Recipe parse(
      String text, boolean json, BiFunction<JsonNode, Map<String, Integer>, Recipe> recipe)
      throws IOException {
    JsonFactory factory =
        json
            ? JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build()
            : YAMLFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
    Map<String, Integer> lines = new HashMap<>();
    try (JsonParser parser = factory.createParser(text)) {
      JsonNode tree = parser.nextToken() == null ? NullNode.getInstance() : tree(parser, lines);
      if (parser.nextToken() != null) {
        throw new RefusedException(atLine(line(parser), "a second recipe begins"));
      }
      return recipe.apply(tree, lines);
    }
  }

  /** Every scalar stays as it was written, or a vocabulary's 007 would become 7. */
  private static JsonNode tree(JsonParser parser, Map<String, Integer> lines) throws IOException {
    // Jackson would hand over an alias's name in place of its value.
    if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
      throw new RefusedException(atLine(line(parser), "YAML aliases are not read"));
    }
    if (parser.isExpectedStartArrayToken()) {
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(tree(parser, lines));
      }
      return list;
    }
    if (parser.isExpectedStartObjectToken()) {
      ObjectNode map = JsonNodeFactory.instance.objectNode();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        lines.put(parser.getParsingContext().pathAsPointer().toString(), line(parser));
        parser.nextToken();
        map.set(key, tree(parser, lines));
      }
      return map;
    }
    return parser.hasToken(JsonToken.VALUE_NULL)
        ? NullNode.getInstance()
        : new TextNode(parser.getText());
  }

  private static int line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }

  static String explain(IOException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {

      if (cause instanceof MarkedYAMLException yaml && yaml.getProblemMark() != null) {
        return atLine(yaml.getProblemMark().getLine() + 1, yaml.getProblem());
      }
    }
    return failure instanceof JsonProcessingException json && json.getLocation() != null
        ? atLine(json.getLocation().getLineNr(), json.getOriginalMessage())
        : "the recipe is not YAML or JSON: " + Reasons.of(failure) + ". Check the file";
  }

  private static String atLine(int line, String problem) {
    return "recipe, line %s: %s. Mend that line"
        .formatted(Math.max(1, line), problem.replaceAll("\\s+", " "));
  }

  static String yaml(JsonNode tree) {
    try {
      return new ObjectMapper(
              YAMLFactory.builder()
                  .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
                  .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
                  .build())
          .writeValueAsString(tree);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
