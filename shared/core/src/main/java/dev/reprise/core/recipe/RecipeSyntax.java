package dev.reprise.core.recipe;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import java.io.CharConversionException;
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
      byte[] bytes, boolean json, BiFunction<JsonNode, Map<String, Integer>, Recipe> recipe)
      throws IOException {
    JsonFactory factory =
        json
            ? JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build()
            : YAMLFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                // Or Norwegian, "language: no", would be read as false.
                .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
                .build();
    Map<String, Integer> lines = new HashMap<>();
    try (JsonParser parser = factory.createParser(bytes)) {
      while (parser.nextToken() != null) {
        int line = parser.currentTokenLocation().getLineNr();
        if (parser.currentToken() == JsonToken.FIELD_NAME) {
          lines.put(parser.getParsingContext().pathAsPointer().toString(), line);
        }
        // Jackson would hand over an alias's name in place of its value.
        if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
          throw new RefusedException(
              "recipe, line " + line + ": YAML aliases are not read. Write the value out");
        }
      }
    }
    ObjectMapper mapper =
        new ObjectMapper(factory).enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    return recipe.apply(mapper.readTree(bytes), lines);
  }

  static String explain(IOException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CharConversionException) {
        return "the recipe is not UTF-8 text. Save it as UTF-8";
      }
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
                  .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
                  .build())
          .writeValueAsString(tree);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
