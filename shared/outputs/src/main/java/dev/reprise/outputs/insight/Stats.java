package dev.reprise.outputs.insight;

import static dev.reprise.outputs.Rounding.rounded;
import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Sentences;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Place;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Piece;
import dev.reprise.core.text.TextKind;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code stats} insight: counts of what is said and seen. */
final class Stats {
  static final Kind KIND =
      WholeInsight.of(
          Insight.STATS,
          Stats::tell,
          Speech.KIND,
          TextKind.NAME,
          Seen.Detections.KIND,
          Seen.Labels.KIND);

  private static final int MOST_LISTED = 10;
  private static final double MINUTE_NS = 60.0 * Times.SECOND_NS;

  /** Each part is left out where the document has nothing of the sort. */
  record Value(@Nullable Words words, @Nullable Talk speech, @Nullable Pictures pictures) {}

  record Words(int count, int sentences, int questions) {}

  /** Talk is the time from the start of each sentence to its end. */
  record Talk(
      long talkNs,
      double talkShare,
      double wordsPerMinute,
      double meanConfidence,
      List<Counted> languages,
      @Nullable Place longestPause) {}

  /** Objects and labels are counted once for each piece of a shot that has them. */
  record Pictures(int mostPeople, List<Counted> objects, List<Counted> labels) {}

  record Counted(String name, long count) {}

  private Stats() {}

  private static Object tell(Piece whole) {
    Wording wording = Wording.of(whole);
    List<List<Token>> sentences = Sentences.of(wording.tokens());
    Value value =
        new Value(
            sentences.isEmpty() ? null : words(wording, sentences),
            sentences.isEmpty() || wording.inText() ? null : talk(wording, sentences, whole.span()),
            pictures(whole));
    return value.words() == null && value.pictures() == null ? Insight.STATS.withoutInput() : value;
  }

  private static Words words(Wording wording, List<List<Token>> sentences) {
    long questions =
        sentences.stream().filter(run -> endsQuestion(run.get(run.size() - 1))).count();
    return new Words(wording.tokens().size(), sentences.size(), (int) questions);
  }

  static boolean endsQuestion(Token word) {
    return word.word().matches(".*[?？؟]\\p{P}*");
  }

  private static Talk talk(Wording wording, List<List<Token>> sentences, Span extent) {
    List<Token> words = wording.tokens();
    List<Span> talk =
        Timelines.joined(sentences.stream().map(wording::place).toList(), 0).stream()
            .map(Place::span)
            .toList();
    long talkNs = talk.stream().mapToLong(Span::length).sum();
    return new Talk(
        talkNs,
        rounded(Math.min(1, talkNs / (double) Math.max(1, extent.length()))),
        talkNs == 0 ? 0 : Math.round(words.size() * MINUTE_NS / talkNs),
        rounded(words.stream().mapToDouble(Token::confidence).average().orElseThrow()),
        commonest(
            words.stream()
                .flatMap(word -> Stream.ofNullable(requireNonNull(word.origin()).language()))),
        IntStream.range(1, talk.size())
            .mapToObj(i -> new Span(talk.get(i - 1).end(), talk.get(i).start()))
            .max(Comparator.comparingLong(Span::length))
            .map(pause -> Place.of(pause, /* inText= */ false))
            .orElse(null));
  }

  private static @Nullable Pictures pictures(Piece whole) {
    var detected = WholeInsight.read(whole, Seen.Detections.KIND, Seen.Detections.class);
    var labelled = WholeInsight.read(whole, Seen.Labels.KIND, Seen.Labels.class);
    return detected.isEmpty() && labelled.isEmpty()
        ? null
        : new Pictures(
            detected.stream().mapToInt(shot -> shot.getValue().people()).max().orElse(0),
            commonest(
                detected.stream()
                    .flatMap(
                        shot ->
                            shot.getValue().objects().stream()
                                .map(Seen.Detection::label)
                                .distinct())),
            commonest(
                labelled.stream()
                    .flatMap(
                        shot ->
                            shot.getValue().labels().stream().limit(1).map(Seen.Label::label))));
  }

  private static List<Counted> commonest(Stream<String> names) {
    return names
        .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(name -> new Counted(name.getKey(), name.getValue()))
        .sorted(Comparator.comparingLong(counted -> -counted.count()))
        .limit(MOST_LISTED)
        .toList();
  }
}
