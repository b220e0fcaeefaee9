package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Token;
import dev.reprise.core.export.Format;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a document holds: exports, and the views of it that a player needs. */
final class ContentRoutes {
  private static final Map<String, String> TYPES =
      Map.of(
          "json",
          "application/json",
          "vtt",
          "text/vtt; charset=utf-8",
          "csv",
          "text/csv; charset=utf-8");

  private final Lookup lookup;

  /** A sentence, or the part of one that one speaker said. */
  record Line(long startNs, long endNs, String text, @Nullable Integer speaker) {}

  /** {@code next} is the {@code from} of the next page. */
  record Lines(List<Line> lines, @Nullable String next) {}

  record Stretch(long startNs, long endNs) {}

  record Shots(List<Stretch> shots, @Nullable String next) {}

  ContentRoutes(Lookup lookup) {
    this.lookup = lookup;
  }

  List<Route> routes() {
    return List.of(
        Route.get(Lookup.DOCUMENT + "/export", this::export, "format", "from", "to"),
        Route.get(Lookup.DOCUMENT + "/transcript", this::transcript, "from", "to"),
        Route.get(Lookup.DOCUMENT + "/shots", this::shots, "from", "to"));
  }

  private Reply export(Asked asked) {
    Format format = asked.parameters().choice("format", Format.JSON);
    PublishedDocument document = lookup.published(asked);
    byte[] bytes = format.bytes(document, asked.span());
    String file = document.manifest().source().stem() + "." + format.extension();
    String type =
        TYPES.getOrDefault(file.substring(file.lastIndexOf('.') + 1), "text/plain; charset=utf-8");
    return Reply.of(200, type, bytes)
        .with(
            "Content-Disposition",
            "attachment; filename*=UTF-8''"
                + URLEncoder.encode(file, UTF_8).replace("+", "%20").replace("*", "%2A"));
  }

  private Reply transcript(Asked asked) {
    PublishedDocument document = lookup.published(asked);
    Span page = page(document, asked.span());
    List<Line> lines =
        Sentences.of(document.spoken(page)).stream().map(ContentRoutes::line).toList();
    return Reply.json(new Lines(lines, next(page, asked.span())));
  }

  private static Line line(List<Token> words) {
    Span span = Token.extent(words);
    var by = words.get(0).by();
    return new Line(span.start(), span.end(), Token.line(words), by == null ? null : by.speaker());
  }

  private Reply shots(Asked asked) {
    PublishedDocument document = lookup.published(asked);
    Span page = page(document, asked.span());
    List<Stretch> shots =
        document.shots(page).stream()
            .filter(shot -> shot.start() >= page.start() && shot.start() < page.end())
            .map(shot -> new Stretch(shot.start(), shot.end()))
            .toList();
    return Reply.json(new Shots(shots, next(page, asked.span())));
  }

  /** About an hour, up to a window's start, where a sentence is least likely to be cut. */
  private static Span page(PublishedDocument document, Span wanted) {
    long anHourOn = wanted.start() + 3600 * Times.SECOND_NS;
    return new Span(
        wanted.start(),
        document.plan().windows().stream()
            .mapToLong(window -> window.span().start())
            .filter(start -> start >= anHourOn && start < wanted.end())
            .findFirst()
            .orElse(wanted.end()));
  }

  private static @Nullable String next(Span page, Span wanted) {
    return page.equals(wanted) ? null : BigDecimal.valueOf(page.end(), 9).toPlainString();
  }
}
