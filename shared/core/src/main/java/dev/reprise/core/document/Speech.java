package dev.reprise.core.document;

import dev.reprise.core.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code transcribe} output for one window.
 *
 * @param noSpeech whether the window was judged to hold none
 * @param channels their names, where they were heard apart
 */
public record Speech(
    @Nullable String language,
    boolean noSpeech,
    List<Phrase> phrases,
    @Nullable List<String> channels) {
  public static final String KIND = "transcribe";

  public Speech(@Nullable String language, boolean noSpeech, List<Phrase> phrases) {
    this(language, noSpeech, phrases, null);
  }

  /** Words that the model set off together, on a channel that is counted from 0. */
  public record Phrase(List<Word> words, @Nullable Integer channel) {
    public Phrase(List<Word> words) {
      this(words, null);
    }
  }

  /** A word, with the space before it where the script has one. */
  public record Word(String text, long startNs, long endNs, double confidence) {}

  /** Channels that talk at once take turns by whole sentences. */
  public List<Token> tokens(@Nullable Integer ordinal, @Nullable Integer subIndex) {
    List<Token> tokens = new ArrayList<>();
    for (Phrase phrase : phrases) {
      for (Word word : phrase.words()) {
        Token.Origin origin =
            new Token.Origin(
                ordinal, subIndex, phrase.words().get(0).startNs(), language, phrase.channel());
        tokens.add(
            new Token(
                word.text(), new Span(word.startNs(), word.endNs()), word.confidence(), origin));
      }
    }
    return channels == null
        ? tokens
        : Token.byChannel(tokens)
            .flatMap(channel -> Sentences.of(channel).stream())
            .sorted(Comparator.comparingLong(sentence -> sentence.get(0).span().start()))
            .flatMap(List::stream)
            .toList();
  }

  /** With other phrases, less those that are empty. */
  public Speech with(List<Phrase> others) {
    List<Phrase> kept = others.stream().filter(phrase -> !phrase.words().isEmpty()).toList();
    return new Speech(language, noSpeech && kept.isEmpty(), kept, channels);
  }

  /** Just null, where channels were not heard apart. */
  List<@Nullable Integer> channelNumbers() {
    List<@Nullable Integer> numbers = new ArrayList<>();
    for (int channel = 0; channel < (channels == null ? 1 : channels.size()); channel++) {
      numbers.add(channels == null ? null : channel);
    }
    return numbers;
  }
}
