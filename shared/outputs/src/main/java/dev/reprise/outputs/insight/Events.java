package dev.reprise.outputs.insight;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.reprise.core.insight.Citations;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Place;
import dev.reprise.core.insight.Quote;
import dev.reprise.core.output.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** The {@code events} insight: what a language model says happens, each tied to a sentence. */
final class Events {
  private static final int MOST_IN_A_PART = 5;
  private static final int EVENT_CHARS = 300;
  private static final String TASK =
      """
      List the main things that happen or are decided in them: at most five, each as one short \
      sentence on a line of its own, in their own language. End each with the number of the line \
      that tells of it, in square brackets. If nothing happens, reply NONE.""";
  private static final Pattern BULLET = Pattern.compile("^\\s*(?:[-*•]+|\\d{1,3}[.)])\\s+");

  /** {@code quote} is the sentence at its place. */
  record Event(@JsonUnwrapped Place place, String text, String quote) {}

  record Value(List<Event> events, String writtenBy) {}

  private Events() {}

  static Kind kind(Scribes scribes) {
    return new WholeInsight(
        Insight.EVENTS,
        /* version= */ 2,
        Script.INPUT_KINDS,
        Scribes.keysAnd(),
        settings -> {
          if (!settings.has("endpoint")) {
            throw settings.refusal(
                "endpoint",
                "a language model writes events. Give bedrock, or an address like http://localhost:8080/v1");
          }
          return new Written(
              Insight.EVENTS,
              List.of(),
              scribes.named(settings),
              (script, extent, scribe) -> write(script, requireNonNull(scribe)));
        });
  }

  private static Value write(Script script, Scribes.Scribe scribe) {
    List<Event> events = new ArrayList<>();
    for (List<Script.Line> part : ChapterList.parts(script)) {
      List<Quote> shown =
          Gist.excerpt(part, scribe.maxInput()).stream().map(Script.Line::quote).toList();
      events.addAll(
          scribe.write(
              Citations.numbered(shown.stream().map(Quote::text).toList()),
              TASK,
              reply -> parse(reply, shown)));
    }
    return new Value(events, scribe.name());
  }

  /** What can be tied to no line is dropped, as a preamble or an invention. */
  static List<Event> parse(String reply, List<Quote> shown) {
    Map<String, Event> events = new LinkedHashMap<>();
    for (String line : reply.lines().toList()) {
      String text =
          Wording.clipped(
              BULLET.matcher(Citations.keepingOnly(0, line)).replaceFirst(""), EVENT_CHARS);
      if (!Terms.of(text).isEmpty() && !text.endsWith(":")) {
        Citations.in(line, shown.size()).stream()
            .findFirst()
            .map(number -> shown.get(number - 1))
            .or(() -> mostAlike(text, shown))
            .ifPresent(
                quote -> events.putIfAbsent(text, new Event(quote.place(), text, quote.text())));
      }
    }
    if (events.isEmpty() && !reply.matches("(?is)\\W*none\\b.*")) {
      throw Scribes.malformed();
    }
    return events.values().stream()
        .limit(MOST_IN_A_PART)
        .sorted(Comparator.comparingLong(event -> event.place().span().start()))
        .toList();
  }

  /** For a model that cites nothing: the line that has most of its terms, if that is half. */
  private static Optional<Quote> mostAlike(String text, List<Quote> shown) {
    List<String> terms = Terms.of(text);
    ToDoubleFunction<Quote> shared =
        quote -> Terms.of(quote.text()).stream().filter(terms::contains).count();
    return shown.stream()
        .max(Comparator.comparingDouble(shared))
        .filter(quote -> shared.applyAsDouble(quote) >= Math.max(2, terms.size() / 2.0));
  }
}
