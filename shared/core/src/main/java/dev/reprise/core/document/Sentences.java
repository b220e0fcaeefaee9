package dev.reprise.core.document;

import dev.reprise.core.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Cuts words into sentences, and sentences into runs that fit. */
public final class Sentences {
  public static final long LONG_PAUSE_NS = 1500 * Times.MILLISECOND_NS;
  private static final Pattern SENTENCE_END = Pattern.compile(".*[.!?…。！？؟।][\"'”’»)\\]」]*");
  private static final Pattern CLAUSE_END = Pattern.compile(".*[,;:—，、；：،][\"'”’»)\\]」]*");
  private static final Pattern ABBREVIATION =
      Pattern.compile("(?:Mr|Mrs|Ms|Dr|Prof|St|vs|e\\.g|i\\.e|\\p{Lu})\\.");

  private Sentences() {}

  public static List<List<Token>> of(List<Token> tokens) {
    List<List<Token>> sentences = new ArrayList<>();
    int start = 0;
    for (int next = 1; next <= tokens.size(); next++) {
      Token last = tokens.get(next - 1);
      if (next == tokens.size() || endsSentence(last) || isBreak(last, tokens.get(next))) {
        sentences.add(tokens.subList(start, next));
        start = next;
      }
    }
    return sentences;
  }

  private static boolean endsSentence(Token token) {
    String word = token.word();
    // Most words are spared the patterns.
    return !word.isEmpty()
        && !Character.isLetter(word.charAt(word.length() - 1))
        && SENTENCE_END.matcher(word).matches()
        && !ABBREVIATION.matcher(word).matches();
  }

  /** A long pause or another speaker, or a blank line in a text. */
  public static boolean isBreak(Token last, Token next) {
    return last.origin() == null
        ? next.text().indexOf('\n') != next.text().lastIndexOf('\n')
        : next.span().start() - last.span().end() >= LONG_PAUSE_NS || !next.hasSpeakerOf(last);
  }

  /** Halves a run until each part fits or is one word, cutting at clauses where it can. */
  public static List<List<Token>> fit(List<Token> run, Predicate<List<Token>> fits) {
    if (run.size() == 1 || fits.test(run)) {
      return List.of(run);
    }
    int cut = bestCut(run);
    List<List<Token>> parts = new ArrayList<>(fit(run.subList(0, cut), fits));
    parts.addAll(fit(run.subList(cut, run.size()), fits));
    return parts;
  }

  private static int bestCut(List<Token> run) {
    double length = run.stream().mapToInt(token -> token.text().length()).sum();
    int best = 1;
    double bestScore = Double.NEGATIVE_INFINITY;
    int before = 0;
    for (int cut = 1; cut < run.size(); cut++) {
      Token last = run.get(cut - 1);
      before += last.text().length();
      double pause =
          last.origin() == null
              ? 0
              : (run.get(cut).span().start() - last.span().end()) / (double) LONG_PAUSE_NS;
      double natural = CLAUSE_END.matcher(last.word()).matches() ? 0.25 : Math.min(0.2, pause);
      double score = natural - Math.abs(before / length - 0.5);
      if (score > bestScore) {
        best = cut;
        bestScore = score;
      }
    }
    return best;
  }
}
