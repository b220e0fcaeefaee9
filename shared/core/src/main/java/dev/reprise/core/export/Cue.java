package dev.reprise.core.export;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A subtitle that can be read at a glance: one or two short lines, for at most seven seconds. */
record Cue(long startMs, long endMs, List<String> lines, @Nullable String speaker) {
  static final int LINE_COLUMNS = 42;
  static final long LONGEST_MS = 7000;

  private static final long SHORTEST_MS = 1000;

  static List<Cue> of(List<Token> words) {
    return of(words, run -> run);
  }

  /** With the speaker's label in the text, for a format that has no other place for it. */
  static List<Cue> labelled(List<Token> words) {
    return of(
        words,
        run -> {
          Token first = run.get(0);
          if (first.speaker() == null) {
            return run;
          }
          List<Token> labelled = new ArrayList<>(run);
          labelled.set(
              0,
              new Token(
                  first.speaker() + ": " + first.word(),
                  first.span(),
                  1,
                  first.origin(),
                  first.by()));
          return labelled;
        });
  }

  /** Cues follow one another, but for those of channels that talk at once. */
  private static List<Cue> of(List<Token> words, UnaryOperator<List<Token>> shown) {
    return Token.byChannel(words)
        .flatMap(channel -> inTurn(channel, shown).stream())
        .sorted(Comparator.comparingLong(Cue::startMs))
        .toList();
  }

  private static List<Cue> inTurn(List<Token> words, UnaryOperator<List<Token>> shown) {
    List<List<Token>> runs =
        Sentences.of(words).stream()
            .flatMap(sentence -> Sentences.fit(sentence, run -> fits(shown.apply(run))).stream())
            .map(shown)
            .toList();
    List<Cue> cues = new ArrayList<>();
    long earliestMs = 0;
    for (int i = 0; i < runs.size(); i++) {
      Span said = Token.extent(runs.get(i));
      long startMs = Math.max(earliestMs, ms(said.start()));
      long nextMs =
          i + 1 < runs.size() ? ms(runs.get(i + 1).get(0).span().start()) : Long.MAX_VALUE;
      // A short cue lingers, where the next leaves room.
      long wantedMs =
          Math.min(startMs + LONGEST_MS, Math.max(ms(said.end()), startMs + SHORTEST_MS));
      earliestMs = Math.max(startMs + 1, Math.min(wantedMs, nextMs));
      cues.add(new Cue(startMs, earliestMs, lines(runs.get(i)), runs.get(i).get(0).speaker()));
    }
    return cues;
  }

  /** A chapter, which may be of any length. */
  static Cue of(Span span, String title) {
    return new Cue(ms(span.start()), ms(span.end()), List.of(title), null);
  }

  private static boolean fits(List<Token> run) {
    return ms(Token.extent(run).length()) <= LONGEST_MS
        && columns(Token.line(run)) <= 2 * LINE_COLUMNS
        && widest(lines(run)) <= LINE_COLUMNS;
  }

  /** One line if that fits; else the two that are nearest in width. */
  private static List<String> lines(List<Token> run) {
    List<String> best = List.of(Token.line(run));
    for (int cut = widest(best) <= LINE_COLUMNS ? run.size() : 1; cut < run.size(); cut++) {
      List<String> two =
          List.of(Token.line(run.subList(0, cut)), Token.line(run.subList(cut, run.size())));
      if (widest(two) < widest(best)) {
        best = two;
      }
    }
    return best;
  }

  private static int widest(List<String> lines) {
    return lines.stream().mapToInt(Cue::columns).max().orElseThrow();
  }

  /** Chinese, Japanese and Korean characters are twice as wide as letters. */
  static int columns(String line) {
    return line.codePoints().map(c -> c >= 0x2e80 ? 2 : 1).sum();
  }

  private static long ms(long ns) {
    return ns / Times.MILLISECOND_NS;
  }
}
