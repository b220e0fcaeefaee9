package dev.reprise.core.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.Span;
import dev.reprise.core.text.SavedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A word of a transcript or of a text, with the space before it. Sentences, subtitles and passages
 * are all runs of these.
 *
 * @param origin null for a word of a text
 * @param by null unless the document has speakers
 */
public record Token(
    String text, Span span, double confidence, @Nullable Origin origin, @Nullable Attribution by) {
  /** Ends at a space, after a mark of a script that has no spaces, or at a length that fits. */
  private static final Pattern WORD =
      Pattern.compile("[\\s\uFEFF]*+[^\\s\uFEFF][^\\s\uFEFF。！？，、]{0,39}[。！？，、]?");

  /** The phrase that a spoken word is part of. */
  public record Origin(
      @Nullable Integer ordinal,
      @Nullable Integer subIndex,
      long phraseStartNs,
      @Nullable String language,
      @Nullable Integer channel) {
    /** Java takes as long to link a record's own equals as to compare an hour's words. */
    boolean isPhraseOf(Token token) {
      Origin other = token.origin();
      return other != null
          && phraseStartNs == other.phraseStartNs
          && Objects.equals(ordinal, other.ordinal)
          && Objects.equals(subIndex, other.subIndex)
          && Objects.equals(channel, other.channel);
    }
  }

  public Token(String text, Span span, double confidence, @Nullable Origin origin) {
    this(text, span, confidence, origin, null);
  }

  public Token with(@Nullable Attribution attribution) {
    return new Token(text, span, confidence, origin, attribution);
  }

  /** Its speaker's label. */
  public @Nullable String speaker() {
    return by == null ? null : by.label();
  }

  /** Counted from 0, where channels were heard apart. */
  public @Nullable Integer channel() {
    return origin == null ? null : origin.channel();
  }

  boolean hasSpeakerOf(Token other) {
    return Objects.equals(channel(), other.channel())
        && (by == null || other.by == null || by.speaker() == other.by.speaker());
  }

  /** The words of a text that begins at a byte of its source. */
  public static List<Token> ofText(String text, long firstByte) {
    List<Token> tokens = new ArrayList<>();
    Matcher word = WORD.matcher(text);
    long at = firstByte;
    while (word.lookingAt()) {
      long end = at + word.group().getBytes(UTF_8).length;
      tokens.add(new Token(SavedText.plain(word.group()), new Span(at, end), 1, null));
      at = end;
      word.region(word.end(), text.length());
    }
    return tokens;
  }

  /** The words on one line. */
  public static String line(List<Token> tokens) {
    StringBuilder line = new StringBuilder();
    for (Token token : tokens) {
      line.append(line.isEmpty() ? token.word() : token.spaced());
    }
    return line.toString();
  }

  /** Each channel's words, in the order of the channels. */
  public static Stream<List<Token>> byChannel(List<Token> tokens) {
    return tokens.stream()
        .collect(
            Collectors.groupingBy(
                token -> requireNonNullElse(token.channel(), 0), TreeMap::new, Collectors.toList()))
        .values()
        .stream();
  }

  public static Span extent(List<Token> tokens) {
    return new Span(
        tokens.get(0).span().start(),
        tokens.stream().mapToLong(token -> token.span().end()).max().orElseThrow());
  }

  public String word() {
    return text.strip().replace('\n', ' ').replace('\r', ' ');
  }

  String spaced() {
    return !text.isEmpty() && Character.isWhitespace(text.charAt(0)) ? " " + word() : word();
  }
}
