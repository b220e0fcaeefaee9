package dev.reprise.core.insight;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Nearest;
import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.state.Manifest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the insights of a published document. */
public final class Insights {
  private final PublishedDocument document;

  /** An insight's value, or else why there is none. */
  public record Report(String kind, @Nullable JsonNode value, @Nullable String absent) {}

  private Insights(PublishedDocument document) {
    this.document = document;
  }

  public static Insights of(PublishedDocument document) {
    return new Insights(document);
  }

  public Optional<Summary> summary() {
    return typed(Insight.SUMMARY, Summary.class);
  }

  /** Empty if there are none. */
  public List<Chapters.Chapter> chapters() {
    return typed(Insight.CHAPTERS, Chapters.class).map(Chapters::chapters).orElse(List.of());
  }

  /** The twelve kinds, by their outputs' names. One that has no output goes by its own. */
  public Map<String, Report> all() {
    Map<String, Report> reports = new LinkedHashMap<>();
    for (Insight insight : Insight.values()) {
      outputs(insight).forEach(output -> reports.put(output.name(), read(insight, output)));
      if (outputs(insight).findAny().isEmpty()) {
        reports.putIfAbsent(insight.kind(), get(insight));
      }
    }
    return reports;
  }

  /**
   * An insight, by the name of its output or of its kind.
   *
   * @throws RefusedException if that is neither
   */
  public Report get(String name) {
    return output(name)
        .map(output -> read(Insight.ofKind(output.kind()).orElseThrow(), output))
        .orElseGet(() -> get(kind(name)));
  }

  /** The first output of a kind. */
  public Report get(Insight insight) {
    return outputs(insight)
        .findFirst()
        .map(output -> read(insight, output))
        .orElseGet(() -> new Report(insight.kind(), null, insight.notAskedFor()));
  }

  /**
   * The name of the output that {@link #get} reads, or of the built-in one that it would.
   *
   * @throws RefusedException if there is none
   */
  public String outputName(String name) {
    Optional<Manifest.Entry> output = output(name).or(() -> outputs(kind(name)).findFirst());
    if (output.isEmpty() && kind(name) == Insight.EVENTS) {
      throw new RefusedException("there are no events: " + Insight.EVENTS.notAskedFor());
    }
    return output.map(Manifest.Entry::name).orElseGet(() -> kind(name).kind());
  }

  private Optional<Manifest.Entry> output(String name) {
    return document
        .manifest()
        .output(name.strip().toLowerCase(Locale.ROOT))
        .filter(output -> Insight.ofKind(output.kind()).isPresent());
  }

  private static Insight kind(String name) {
    String normal = name.strip().toLowerCase(Locale.ROOT);
    List<String> kinds = Stream.of(Insight.values()).map(Insight::kind).toList();
    return Insight.ofKind(normal)
        .orElseThrow(
            () ->
                new RefusedException(
                    "there is no insight \"" + name + "\". " + Nearest.hint(normal, kinds)));
  }

  private <T> Optional<T> typed(Insight insight, Class<T> type) {
    return Optional.ofNullable(get(insight).value()).map(value -> Json.read(value, type));
  }

  private Stream<Manifest.Entry> outputs(Insight insight) {
    return document.manifest().outputs().stream()
        .filter(output -> output.kind().equals(insight.kind()));
  }

  private Report read(Insight insight, Manifest.Entry output) {
    List<JsonNode> values =
        document
            .results(output, Span.ALL)
            .flatMap(result -> Stream.ofNullable(result.value()))
            .toList();
    String absent = values.isEmpty() ? whyEmpty(insight, output) : Absent.reason(values.get(0));
    return new Report(insight.kind(), absent == null ? joined(insight, values) : null, absent);
  }

  private String whyEmpty(Insight insight, Manifest.Entry output) {
    if (output.coverage().failed() > 0) {
      return "it failed " + String.join("; ", output.coverage().errors().lines());
    }
    return insight.isTooLong(document.manifest().content())
        ? Insight.TOO_LONG
        : insight.withoutInput().absent();
  }

  private static JsonNode joined(Insight insight, List<JsonNode> values) {
    return switch (insight) {
      case NAMES -> Json.tree(new Mentions(items(values, Mentions.class, Mentions::mentions)));
      case SENTIMENT ->
          Json.tree(Sentiment.of(items(values, Sentiment.class, Sentiment::passages)));
      default -> values.get(0);
    };
  }

  private static <V, T> List<T> items(
      List<JsonNode> values, Class<V> type, Function<V, List<T>> items) {
    return values.stream().flatMap(value -> items.apply(Json.read(value, type)).stream()).toList();
  }
}
