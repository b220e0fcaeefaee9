package dev.reprise.core.document;

import dev.reprise.core.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code transcribe} output for one window.
 *
 * @param noSpeech whether the window was judged to hold none
 */
public record Speech(@Nullable String language, boolean noSpeech, List<Phrase> phrases) {
  public static final String KIND = "transcribe";

  /** Words that the model set off together. */
  public record Phrase(List<Word> words) {}

  /** A word, with the space before it where the script has one. */
  public record Word(String text, long startNs, long endNs, double confidence) {}

  public List<Token> tokens(@Nullable Integer ordinal, @Nullable Integer subIndex) {
    List<Token> tokens = new ArrayList<>();
    for (Phrase phrase : phrases) {
      for (Word word : phrase.words()) {
        Token.Origin origin =
            new Token.Origin(ordinal, subIndex, phrase.words().get(0).startNs(), language);
        tokens.add(
            new Token(
                word.text(), new Span(word.startNs(), word.endNs()), word.confidence(), origin));
      }
    }
    return tokens;
  }
}
