package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Speech;
import dev.reprise.core.output.Media;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a window has to end within a phrase, Whisper often writes the next word from its first
 * breath, or from the grammar alone. The next window hears that word, so it would come twice.
 */
final class Guesses {
  /** A word that begins later than this before the end has had no time to be said. */
  private static final long LAST_MOMENT_NS = 120 * Times.MILLISECOND_NS;

  /** A word that the model is this sure of was heard, and is only timed too late. */
  private static final double SURE = 0.9;

  private Guesses() {}

  /** Judges by time and doubt, never by the text, so a word that was said twice stays. */
  static List<Speech.Phrase> without(List<Speech.Phrase> phrases, Span span, Media media) {
    if (phrases.isEmpty()) {
      return phrases;
    }
    Speech.Phrase last = phrases.get(phrases.size() - 1);
    List<Speech.Word> heard = last.words().subList(0, last.words().size() - 1);
    if (!isGuess(last.words().get(heard.size()), span, media)) {
      return phrases;
    }
    List<Speech.Phrase> kept = new ArrayList<>(phrases);
    kept.set(kept.size() - 1, new Speech.Phrase(heard, last.channel()));
    return kept;
  }

  private static boolean isGuess(Speech.Word word, Span span, Media media) {
    return word.startNs() >= span.end() - LAST_MOMENT_NS
        && word.confidence() < SURE
        && soundFollows(span, media);
  }

  /** At the end of a recording, no other window would have the word. */
  private static boolean soundFollows(Span span, Media media) {
    float[] next = media.samples(new Span(span.end(), span.end() + LAST_MOMENT_NS));
    return IntStream.range(0, next.length).anyMatch(i -> next[i] != 0);
  }
}
