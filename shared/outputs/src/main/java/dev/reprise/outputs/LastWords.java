package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Speech;
import dev.reprise.core.port.MediaReader;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Mends the end of a window that stops within a sentence. Whisper may write the next word there
 * from the grammar alone, or miss a lone word that makes sense only with what follows. This goes by
 * the sound, never by another window's words, so a word that was said twice stays.
 */
final class LastWords {
  /** A word that begins later than this before the end has had no time to be said. */
  private static final long LAST_MOMENT_NS = 120 * Times.MILLISECOND_NS;

  /** A word that the model is this sure of was heard, and is only timed too late. */
  private static final double SURE = 0.9;

  private static final double DOUBTFUL = 0.3;
  private static final long LONGEST_TAIL_NS = 1500 * Times.MILLISECOND_NS;
  private static final long CONTEXT_NS = 3 * Times.SECOND_NS;
  private static final int FRAME_SAMPLES = 320;
  private static final int LOUD_FRAMES_IN_A_WORD = 8;

  /** A frame with this share of the window's mean power is loud, as breath is not. */
  private static final double LOUD_SHARE = 0.25;

  private final Span span;
  private final Function<Span, float[]> sound;
  private final Function<Span, List<Speech.Phrase>> hear;

  LastWords(Span span, Function<Span, float[]> sound, Function<Span, List<Speech.Phrase>> hear) {
    this.span = span;
    this.sound = sound;
    this.hear = hear;
  }

  List<Speech.Phrase> mend(List<Speech.Phrase> phrases) {
    if (phrases.isEmpty()) {
      return phrases;
    }
    List<Speech.Phrase> before = phrases.subList(0, phrases.size() - 1);
    Speech.Phrase last = phrases.get(before.size());
    if (isGuess(lastWord(phrases)) && soundFollows()) {
      return plus(before, last.words().subList(0, last.words().size() - 1), last);
    }
    boolean replaces = !before.isEmpty() && isLoneAndDoubtful(last.words());
    List<Speech.Phrase> settled = replaces ? before : phrases;
    Speech.Word latest = lastWord(settled);
    List<Speech.Word> found =
        (replaces || holdsAWord(latest.endNs())) && soundFollows() ? after(latest) : List.of();
    return found.isEmpty() ? phrases : plus(settled, found, last);
  }

  private boolean isGuess(Speech.Word word) {
    return word.startNs() >= span.end() - LAST_MOMENT_NS && word.confidence() < SURE;
  }

  private boolean isLoneAndDoubtful(List<Speech.Word> words) {
    return words.get(0).startNs() >= span.end() - LONGEST_TAIL_NS
        && words.get(0).confidence() < DOUBTFUL;
  }

  /** More than a short tail with no words is music or noise. */
  private boolean holdsAWord(long fromNs) {
    if (span.end() - fromNs > LONGEST_TAIL_NS) {
      return false;
    }
    float[] samples = sound.apply(span);
    double loud = LOUD_SHARE * power(samples, 0, samples.length);
    int first = (int) ((fromNs - span.start()) / MediaReader.Decoder.NS_PER_SAMPLE);
    return IntStream.iterate(
                first, at -> at + FRAME_SAMPLES <= samples.length, at -> at + FRAME_SAMPLES)
            .filter(at -> power(samples, at, at + FRAME_SAMPLES) > loud)
            .count()
        >= LOUD_FRAMES_IN_A_WORD;
  }

  private static double power(float[] samples, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += samples[i] * samples[i];
    }
    return sum / (to - from);
  }

  /** At the end of a recording there is no more to hear, and no other window to have a word. */
  private boolean soundFollows() {
    float[] next = sound.apply(new Span(span.end(), span.end() + LAST_MOMENT_NS));
    return power(next, 0, next.length) > 0;
  }

  /**
   * Hears the end again with what is said on both sides. Times are least sure just here, so the
   * words of the next window are known by hearing its start alone as well.
   */
  private List<Speech.Word> after(Speech.Word latest) {
    long fromNs = Math.max(span.start(), span.end() - LONGEST_TAIL_NS - CONTEXT_NS);
    List<Speech.Word> across = words(new Span(fromNs, span.end() + CONTEXT_NS));
    List<String> next = opening(words(new Span(span.end(), span.end() + CONTEXT_NS)));
    int end =
        IntStream.range(0, across.size())
            .filter(at -> opening(across.subList(at, across.size())).equals(next))
            .boxed()
            .min(Comparator.comparingLong(at -> Math.abs(across.get(at).startNs() - span.end())))
            .orElse(0);
    return across.subList(0, end).stream()
        .filter(word -> word.startNs() > middleNs(latest) && middleNs(word) > latest.endNs())
        .filter(word -> word.startNs() < span.end())
        .map(
            word ->
                new Speech.Word(
                    word.text(),
                    Math.max(word.startNs(), latest.endNs()),
                    Math.min(word.endNs(), span.end()),
                    word.confidence()))
        .toList();
  }

  private List<Speech.Word> words(Span part) {
    return hear.apply(part).stream().flatMap(phrase -> phrase.words().stream()).toList();
  }

  private static List<String> opening(List<Speech.Word> words) {
    return words.stream()
        .limit(2)
        .map(word -> word.text().replaceAll("[\\p{P}\\s]", "").toLowerCase(Locale.ROOT))
        .toList();
  }

  private static long middleNs(Speech.Word word) {
    return (word.startNs() + word.endNs()) / 2;
  }

  private static Speech.Word lastWord(List<Speech.Phrase> phrases) {
    List<Speech.Word> words = phrases.get(phrases.size() - 1).words();
    return words.get(words.size() - 1);
  }

  private static List<Speech.Phrase> plus(
      List<Speech.Phrase> phrases, List<Speech.Word> words, Speech.Phrase onChannelOf) {
    return Stream.concat(
            phrases.stream(), Stream.of(new Speech.Phrase(words, onChannelOf.channel())))
        .toList();
  }
}
