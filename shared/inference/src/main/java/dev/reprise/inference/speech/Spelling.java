package dev.reprise.inference.speech;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Groups text tokens into words. */
final class Spelling {
  /** Scripts written without spaces, where each token that completes a character is a word. */
  private static final Pattern UNSPACED =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}"
              + "\\p{IsMyanmar}\\p{IsTibetan}&&\\p{L}]");

  private static final Pattern SPOKEN = Pattern.compile("[\\p{L}\\p{N}]");

  /**
   * A word's text and its tokens, from {@code first} up to {@code end}.
   *
   * @param end leaves out trailing punctuation, whose tokens take up the pause after the word
   */
  record Piece(String text, int first, int end) {
    boolean isSpoken() {
      return SPOKEN.matcher(text).find();
    }
  }

  private Spelling() {}

  /** Bytes that form no character are dropped, and so is a phrase of punctuation alone. */
  static List<Piece> words(List<byte[]> tokens) {
    List<Piece> words = new ArrayList<>();
    for (Piece piece : characters(tokens)) {
      int last = words.size() - 1;
      if (last < 0 || startsWord(words.get(last), piece)) {
        words.add(piece);
      } else {
        words.set(last, join(words.get(last), piece));
      }
    }
    int last = words.size() - 1;
    if (last >= 0 && !words.get(last).isSpoken()) {
      Piece trailing = words.remove(last);
      if (last > 0) {
        words.set(last - 1, join(words.get(last - 1), trailing));
      }
    }
    return words;
  }

  private static boolean startsWord(Piece word, Piece next) {
    return word.isSpoken()
        && (next.text().startsWith(" ")
            || UNSPACED.matcher(next.text()).lookingAt()
            || (next.isSpoken() && UNSPACED.matcher(word.text()).find()));
  }

  private static Piece join(Piece word, Piece next) {
    return new Piece(
        word.text() + next.text(), word.first(), next.isSpoken() ? next.end() : word.end());
  }

  /** The shortest runs of tokens that end on a whole character. */
  private static List<Piece> characters(List<byte[]> tokens) {
    List<Piece> pieces = new ArrayList<>();
    ByteArrayOutputStream pending = new ByteArrayOutputStream();
    int first = 0;
    for (int index = 0; index < tokens.size(); index++) {
      pending.writeBytes(tokens.get(index));
      String text = pending.toString(UTF_8);
      if (!text.endsWith("\uFFFD") || index == tokens.size() - 1) {
        pieces.add(new Piece(text.replaceAll("[\uFFFD\\p{Cc}]", ""), first, index + 1));
        pending.reset();
        first = index + 1;
      }
    }
    return pieces;
  }
}
