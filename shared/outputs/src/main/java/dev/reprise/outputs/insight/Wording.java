package dev.reprise.outputs.insight;

import dev.reprise.core.Times;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.insight.Place;
import dev.reprise.core.output.Piece;
import dev.reprise.core.text.TextKind;
import java.util.ArrayList;
import java.util.List;

/** The words that a piece reads: those of a transcript, or of a text. */
record Wording(List<Token> tokens, boolean inText) {
  private static final long STRETCH_NS = 30 * Times.SECOND_NS;
  private static final long STRETCH_BYTES = 500;

  static Wording of(Piece piece) {
    List<Token> tokens = new ArrayList<>();
    WholeInsight.read(piece, Speech.KIND, Speech.class)
        .forEach(speech -> tokens.addAll(speech.getValue().tokens(null, null)));
    var texts = WholeInsight.read(piece, TextKind.NAME, TextKind.Value.class);
    texts.forEach(
        text -> tokens.addAll(Token.ofText(text.getValue().text(), text.getKey().start())));
    return new Wording(tokens, !texts.isEmpty());
  }

  /** Half a minute, or about as much text as is spoken in one. */
  static long stretch(boolean inText) {
    return inText ? STRETCH_BYTES : STRETCH_NS;
  }

  Place place(List<Token> run) {
    return Place.of(Token.extent(run), inText);
  }

  /** A text as one line, cut after a word if it is too long. */
  static String clipped(String text, int mostChars) {
    String line = text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    if (line.codePointCount(0, line.length()) <= mostChars) {
      return line;
    }
    int end = line.offsetByCodePoints(0, mostChars - 1);
    int space = line.lastIndexOf(' ', end);
    return line.substring(0, space > end / 2 ? space : end).replaceFirst("[,;:]$", "") + "…";
  }
}
