package dev.reprise.core.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Nearest;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.port.Timeline;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a hit must satisfy. All filters must hold, and the values of one are alternatives.
 *
 * @param tags the {@linkplain #fold folded} values of {@code document} (an id), {@code type},
 *     {@code speaker}, {@code object}, {@code label} and each {@code meta.KEY}
 * @param prefixes of the document's name
 * @param time from {@code from} and {@code to}. A text has no times, so it is then never found
 */
public record Filters(
    Map<String, List<String>> tags,
    List<String> prefixes,
    @Nullable Span time,
    @Nullable People people,
    double minScore) {
  public static final String DOCUMENT = "document";
  public static final String TYPE = "type";
  public static final String SPEAKER = "speaker";
  public static final String OBJECT = "object";
  public static final String LABEL = "label";
  public static final String METADATA = "meta.";
  public static final String PREFIX = "prefix";

  private static final Set<String> TAGS = Set.of(DOCUMENT, TYPE, SPEAKER, OBJECT, LABEL);
  private static final Set<String> OTHERS = Set.of(PREFIX, "from", "to", "people", "min_score");
  private static final Pattern PEOPLE = Pattern.compile("(\\d{1,6})(?:(\\+)|-(\\d{1,6}))?");
  private static final int MAX_VALUE_CHARS = 2048;
  private static final int MAX_FILTERS = 32;
  private static final int MAX_PREFIX_BYTES = 900;

  /** How many are in the picture, from {@code 2}, {@code 2+} or {@code 2-4}. */
  public record People(int least, int most) {}

  /** A name or a value as it is compared: whatever its case, spacing and form of accents. */
  public static String fold(String typed) {
    String folded =
        Normalizer.normalize(typed, Normalizer.Form.NFC)
            .replaceAll("[\\s\\p{Z}\\p{Cc}]+", " ")
            .strip()
            .toLowerCase(Locale.ROOT);
    return folded.substring(0, Math.min(folded.length(), MAX_VALUE_CHARS));
  }

  /** {@code options} are the names that are known, and are no filters. */
  static Filters of(Parameters given, Set<String> options) {
    Map<String, List<String>> tags = new TreeMap<>();
    for (String name : given.names()) {
      if (TAGS.contains(name) || (name.startsWith(METADATA) && !name.equals(METADATA))) {
        tags.put(name, given.all(name).stream().map(Filters::fold).toList());
      } else if (!OTHERS.contains(name) && !options.contains(name)) {
        List<String> known =
            Stream.of(TAGS, OTHERS, options, Set.of(METADATA + "KEY"))
                .flatMap(Set::stream)
                .toList();
        throw new RefusedException(
            "there is no filter \"%s\". %s".formatted(name, Nearest.hint(name, known)));
      }
    }
    tags.values().removeIf(List::isEmpty);
    if (tags.size() + given.all(PREFIX).size() > MAX_FILTERS) {
      throw new RefusedException("give " + MAX_FILTERS + " filters and prefixes at most");
    }
    if (given.all(PREFIX).stream().anyMatch(one -> one.getBytes(UTF_8).length > MAX_PREFIX_BYTES)) {
      throw new RefusedException("give a prefix of " + MAX_PREFIX_BYTES + " bytes at most");
    }
    given.all(TYPE).forEach(type -> Parameters.choice(TYPE, type, Timeline.Type.class));
    return new Filters(
        tags,
        given.all(PREFIX),
        time(given),
        given.one("people").map(Filters::people).orElse(null),
        given.one("min_score").map(Filters::score).orElse(0.0));
  }

  private static @Nullable Span time(Parameters given) {
    String from = given.one("from").orElse(null);
    String to = given.one("to").orElse(null);
    return from == null && to == null ? null : Times.typedSpan(from, to);
  }

  private static People people(String typed) {
    Matcher range = PEOPLE.matcher(typed);
    if (range.matches()) {
      int least = Integer.parseInt(range.group(1));
      int most =
          range.group(2) != null
              ? Integer.MAX_VALUE
              : range.group(3) != null ? Integer.parseInt(range.group(3)) : least;
      if (least <= most) {
        return new People(least, most);
      }
    }
    throw new RefusedException("give people a number or a range, such as 2, 2+ or 2-4");
  }

  private static double score(String typed) {
    if (!typed.matches("0|1|0?[.,]\\d{1,20}|1[.,]0{1,20}")) {
      throw new RefusedException("give min_score a number from 0 to 1");
    }
    return Double.parseDouble(typed.replace(',', '.'));
  }
}
