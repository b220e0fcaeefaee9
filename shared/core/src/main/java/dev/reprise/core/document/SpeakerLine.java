package dev.reprise.core.document;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A line of the speaker transcript: a sentence, or the part of one that one speaker said. */
public record SpeakerLine(Attribution by, Span span, String text) {
  /** The lines of words that have speakers. */
  public static List<SpeakerLine> of(List<Token> spoken) {
    return Sentences.of(spoken.stream().filter(word -> word.by() != null).toList()).stream()
        .map(SpeakerLine::line)
        .toList();
  }

  /** All those lines as one text. */
  public static String transcript(List<Token> spoken) {
    return of(spoken).stream().map(line -> line.written() + "\n").collect(Collectors.joining());
  }

  /** A line has the grade that more than half of its words reach. */
  public static SpeakerLine line(List<Token> words) {
    List<Attribution> each =
        words.stream()
            .map(word -> requireNonNull(word.by()))
            .sorted(Comparator.comparing(Attribution::grade))
            .toList();
    Attribution middle = each.get((each.size() - 1) / 2);
    boolean overlap = each.stream().anyMatch(Attribution::overlap);
    return new SpeakerLine(
        new Attribution(middle.speaker(), middle.label(), middle.grade(), overlap),
        Token.extent(words),
        Token.line(words));
  }

  /** As in {@code [high] Speaker 2 [overlap]: Quite so.} */
  public String written() {
    String grade = by.grade().name().toLowerCase(Locale.ROOT);
    return "[" + grade + "] " + by.label() + (by.overlap() ? " [overlap]: " : ": ") + text;
  }
}
