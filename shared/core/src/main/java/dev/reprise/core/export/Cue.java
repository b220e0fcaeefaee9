package dev.reprise.core.export;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Token;
import java.util.ArrayList;
import java.util.List;

/** A subtitle that can be read at a glance: one or two short lines, for at most seven seconds. */
record Cue(long startMs, long endMs, List<String> lines) {
  static final int LINE_COLUMNS = 42;
  static final long LONGEST_MS = 7000;

  private static final long SHORTEST_MS = 1000;

  static List<Cue> of(List<Token> words) {
    List<List<Token>> runs =
        Sentences.of(words).stream()
            .flatMap(sentence -> Sentences.fit(sentence, Cue::fits).stream())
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
      cues.add(new Cue(startMs, earliestMs, lines(runs.get(i))));
    }
    return cues;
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
