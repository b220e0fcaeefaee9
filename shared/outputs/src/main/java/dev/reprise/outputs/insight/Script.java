package dev.reprise.outputs.insight;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.insight.Place;
import dev.reprise.core.insight.Quote;
import dev.reprise.core.output.Piece;
import dev.reprise.core.text.TextKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * A document as sentences, each with a vector of its meaning and its terms. Where nothing is said,
 * what was described or read in the pictures stands in.
 */
final class Script {
  static final Set<String> INPUT_KINDS =
      Set.of(Speech.KIND, TextKind.NAME, Passage.KIND, Seen.Description.KIND, Seen.Writing.KIND);

  private static final int LONGEST_CHARS = 400;
  private static final int FULL_WEIGHT_BYTES = 60;
  private static final int TERM_DIMENSIONS = 512;
  private static final int KEYWORDS = 5;

  /** Terms see what an embedding model cannot, such as rare names and other languages. */
  private static final double TERMS_BESIDE_MEANING = 0.5;

  /**
   * One sentence.
   *
   * @param weight less than one if it is short, and so says little of the topic
   * @param pause before it: one for a long pause or a new paragraph, down to zero for none
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Line(Quote quote, List<String> terms, double weight, double pause, float[] vector) {
    Span span() {
      return quote.place().span();
    }

    String text() {
      return quote.text();
    }
  }

  private final boolean inText;
  private final Map<String, Integer> linesWithTerm = new HashMap<>();
  private final List<Line> lines = new ArrayList<>();

  Script(Piece whole) {
    Wording wording = Wording.of(whole);
    inText = wording.inText();
    boolean spoken = !inText && !wording.tokens().isEmpty();
    List<Quote> quotes =
        (wording.tokens().isEmpty() ? seen(whole) : sentences(wording))
            .filter(quote -> quote.text().codePoints().anyMatch(Character::isLetterOrDigit))
            .toList();
    List<List<String>> terms = quotes.stream().map(quote -> Terms.of(quote.text())).toList();
    terms.forEach(some -> some.forEach(term -> linesWithTerm.merge(term, 1, Integer::sum)));
    Meanings meanings = new Meanings(whole, spoken);
    Map<Long, Double> pauses = pauses(wording.tokens());
    for (int i = 0; i < quotes.size(); i++) {
      Quote quote = quotes.get(i);
      float[] meaning = meanings.of(quote.place().span());
      float[] vector = Arrays.copyOf(meaning, meaning.length + TERM_DIMENSIONS);
      float[] own = termVector(terms.get(i), quotes.size());
      for (int j = 0; j < own.length; j++) {
        vector[meaning.length + j] = (float) (own[j] * TERMS_BESIDE_MEANING);
      }
      double weight = Math.min(1, quote.text().getBytes(UTF_8).length / (double) FULL_WEIGHT_BYTES);
      lines.add(
          new Line(
              quote,
              terms.get(i),
              weight,
              pauses.getOrDefault(quote.place().span().start(), 0.0),
              Sums.unit(vector)));
    }
  }

  private static Stream<Quote> sentences(Wording wording) {
    return Sentences.of(wording.tokens()).stream()
        .flatMap(
            all -> Sentences.fit(all, run -> Token.line(run).length() <= LONGEST_CHARS).stream())
        .map(run -> new Quote(wording.place(run), Token.line(run)));
  }

  /** By the start of the word that follows. */
  private static Map<Long, Double> pauses(List<Token> words) {
    Map<Long, Double> pauses = new HashMap<>();
    for (int i = 1; i < words.size(); i++) {
      Token last = words.get(i - 1);
      Token next = words.get(i);
      double pause =
          Sentences.isBreak(last, next)
              ? 1
              : (next.span().start() - last.span().end()) / (double) Sentences.LONG_PAUSE_NS;
      if (pause > 0) {
        pauses.put(next.span().start(), pause);
      }
    }
    return pauses;
  }

  private static Stream<Quote> seen(Piece whole) {
    return Stream.concat(
            WholeInsight.read(whole, Seen.Description.KIND, Seen.Description.class).stream()
                .map(shot -> caption(shot.getKey(), shot.getValue().scene())),
            WholeInsight.read(whole, Seen.Writing.KIND, Seen.Writing.class).stream()
                .flatMap(shot -> shot.getValue().captions(shot.getKey()).stream())
                .map(lines -> caption(lines.span(), lines.text())))
        .sorted(Comparator.comparingLong(quote -> quote.place().span().start()));
  }

  private static Quote caption(Span span, String text) {
    return new Quote(Place.of(span, /* inText= */ false), Wording.clipped(text, LONGEST_CHARS));
  }

  /** Each term is hashed to a dimension and a sign. One that occurs once links no two lines. */
  private float[] termVector(List<String> terms, int lineCount) {
    float[] vector = new float[TERM_DIMENSIONS];
    for (String term : terms) {
      int count = linesWithTerm.getOrDefault(term, 1);
      if (count > 1) {
        int hash = (term.hashCode() * 0x9e3779b1) >>> 16;
        float rarity = (float) Math.log(1 + lineCount / (double) count);
        vector[(hash >> 1) % TERM_DIMENSIONS] += hash % 2 == 0 ? rarity : -rarity;
      }
    }
    return Sums.unit(vector);
  }

  boolean inText() {
    return inText;
  }

  List<Line> lines() {
    return lines;
  }

  /** The terms that recur in some lines, and are rare in the rest. */
  List<String> keywords(List<Line> part) {
    Map<String, Integer> counts = new TreeMap<>();
    part.forEach(line -> line.terms().forEach(term -> counts.merge(term, 1, Integer::sum)));
    ToDoubleFunction<Map.Entry<String, Integer>> worth =
        term ->
            term.getValue()
                * Math.log(
                    1 + lines.size() / (double) linesWithTerm.getOrDefault(term.getKey(), 1));
    return counts.entrySet().stream()
        .filter(term -> term.getValue() > 1)
        .sorted(Comparator.comparingDouble(worth).reversed())
        .limit(KEYWORDS)
        .map(Map.Entry::getKey)
        .toList();
  }
}
