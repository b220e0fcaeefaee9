package dev.reprise.core.recipe;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.reprise.core.Nearest;
import dev.reprise.core.Times;
import dev.reprise.core.error.RefusedException;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One map of a recipe. Keys match in any letter case, and every refusal names its key and line. */
public final class Settings {
  private final JsonNode map;
  private final String pointer;
  private final Map<String, Integer> lines;

  Settings(JsonNode map, String pointer, Map<String, Integer> lines) {
    this.map = map;
    this.pointer = pointer;
    this.lines = lines;
    if (!map.isObject() && !isAbsent(map)) {
      throw refusalAt(pointer, "expected keys with values, as in \"key: value\"");
    }
  }

  public static Settings of(JsonNode map) {
    return new Settings(map, "", Map.of());
  }

  /** The keys as they were written, in order. */
  public List<String> keys() {
    return map.properties().stream().map(Map.Entry::getKey).toList();
  }

  void allowOnly(Set<String> known) {
    Set<String> seen = new HashSet<>();
    for (String key : keys()) {
      String normal = key.toLowerCase(Locale.ROOT);
      if (!known.contains(normal)) {
        throw refusal(key, "unknown key. " + Nearest.hint(normal, known));
      }
      if (!seen.add(normal)) {
        throw refusal(key, "given twice. Keep one");
      }
    }
  }

  public boolean has(String key) {
    return !isAbsent(value(key));
  }

  public boolean isMap(String key) {
    return value(key).isObject();
  }

  public Settings section(String key) {
    return new Settings(value(key), pointerTo(key), lines);
  }

  public Optional<String> text(String key) {
    return has(key) ? Optional.of(scalar(key, value(key))) : Optional.empty();
  }

  /** A list, or one value that stands for a list of one. */
  public List<String> texts(String key) {
    JsonNode value = value(key);
    return value.isArray()
        ? value.valueStream().map(item -> scalar(key, item)).toList()
        : text(key).stream().toList();
  }

  /** A map from the user's own words to texts, in the order written. */
  public Map<String, String> textMap(String key) {
    Settings section = section(key);
    Map<String, String> texts = new LinkedHashMap<>();
    for (String name : section.keys()) {
      String text = section.text(name).orElseThrow(() -> section.refusal(name, "give it a value"));
      if (name.isBlank() || texts.put(name.strip(), text) != null) {
        throw section.refusal(name, "blank, or given twice. Keep one");
      }
    }
    return texts;
  }

  public boolean flag(String key, boolean otherwise) {
    return switch (text(key).orElse(String.valueOf(otherwise)).toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw refusal(key, "expected true or false");
    };
  }

  public double number(String key, double otherwise, double least, double most) {
    String text = text(key).orElse(null);
    if (text == null) {
      return otherwise;
    }
    double number =
        text.matches("[-+]?\\d*\\.?\\d+([eE][-+]?\\d+)?") ? Double.parseDouble(text) : Double.NaN;
    if (!(number >= least && number <= most)) {
      throw refusal(key, "expected a number from " + plain(least) + " to " + plain(most));
    }
    return number;
  }

  public int wholeNumber(String key, int otherwise, int least, int most) {
    double number = number(key, otherwise, least, most);
    if (number != Math.rint(number)) {
      throw refusal(key, "expected a whole number");
    }
    return (int) number;
  }

  public long timeNs(String key, long otherwise) {
    return text(key)
        .map(
            text ->
                Times.parseNs(text)
                    .orElseThrow(() -> refusal(key, "expected a time, such as 30s or 0:30")))
        .orElse(otherwise);
  }

  public RefusedException refusal(String key, String problem) {
    return refusalAt(pointerTo(key), problem);
  }

  private RefusedException refusalAt(String place, String problem) {
    String line = lines.containsKey(place) ? ", line " + lines.get(place) : "";
    String path = place.isEmpty() ? "" : place.substring(1).replace('/', '.') + ": ";
    return new RefusedException(("recipe" + line + ": " + path + problem).replaceAll("\\R", " "));
  }

  private String scalar(String key, JsonNode value) {
    if (!value.isValueNode() || value.isNull()) {
      throw refusal(key, "expected one word, number or text");
    }
    return value.asText().strip();
  }

  private JsonNode value(String key) {
    return map.isObject() ? map.path(written(key)) : MissingNode.getInstance();
  }

  private String written(String key) {
    return map.has(key)
        ? key
        : keys().stream().filter(key::equalsIgnoreCase).findFirst().orElse(key);
  }

  private String pointerTo(String key) {
    return pointer + JsonPointer.empty().appendProperty(written(key));
  }

  private static boolean isAbsent(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
