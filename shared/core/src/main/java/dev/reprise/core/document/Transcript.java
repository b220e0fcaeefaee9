package dev.reprise.core.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spoken words as one text, with the place and time of each phrase and word. */
public record Transcript(String text, List<Phrase> spans, List<Word> words) {
  /** A phrase, or the part of one that was cut out. Offsets count UTF-8 bytes of the text. */
  public record Phrase(
      int startByte,
      int endByte,
      long startNs,
      long endNs,
      @Nullable Integer ordinal,
      @Nullable Integer subIndex,
      @Nullable String language,
      @Nullable String speaker) {}

  /** A word, without spaces. */
  public record Word(
      String text, long startNs, long endNs, double confidence, @Nullable String speaker) {}

  /** Every time is that of a word, so a cut through a phrase invents none. */
  public static Transcript of(List<Token> tokens) {
    List<Phrase> spans = new ArrayList<>();
    List<Word> words = new ArrayList<>();
    int offset = 0;
    int phraseOffset = 0;
    int first = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      offset += bytes(i == 0 ? token.word() : token.spaced());
      if (i == first) {
        phraseOffset = offset - bytes(token.word());
      }
      Token.Origin origin = token.origin();
      if (origin == null) {
        first = i + 1;
        continue;
      }
      words.add(
          new Word(
              token.word(),
              token.span().start(),
              token.span().end(),
              token.confidence(),
              token.speaker()));
      if (i + 1 == tokens.size()
          || !origin.isPhraseOf(tokens.get(i + 1))
          || !token.hasSpeakerOf(tokens.get(i + 1))) {
        Span time = Token.extent(tokens.subList(first, i + 1));
        spans.add(
            new Phrase(
                phraseOffset,
                offset,
                time.start(),
                time.end(),
                origin.ordinal(),
                origin.subIndex(),
                origin.language(),
                token.speaker()));
        first = i + 1;
      }
    }
    return new Transcript(Token.line(tokens), spans, words);
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
