package dev.reprise.inference.speech;

import static dev.reprise.inference.speech.WhisperSettings.FRAME_NS;

import dev.reprise.inference.speech.Spelling.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Turns the tokens of a finished pass into phrases of timed words. */
final class Phrasing {
  /** Quiet of this many frames is a pause, and not a stop inside a word. */
  private static final int PAUSE = 12;

  /** Where music or noise hides a pause, a word is cut to this many frames for each token. */
  private static final int MAX_FRAMES_PER_TOKEN = 50;

  /** Attention moves on to the punctuation before a word has died away, by up to this much. */
  private static final int TAIL = 20;

  private final TokenTable table;
  private final Sound sound;
  private final List<Token> tokens;
  private final Frames frames;
  private final int[] boundaries;

  Phrasing(TokenTable table, Sound sound, Frames frames, List<Token> tokens) {
    this.table = table;
    this.sound = sound;
    this.tokens = tokens;
    this.frames = frames;
    boundaries = Alignment.boundaries(tokens, frames.length());
  }

  /** The runs of text between timestamps, less those that nobody can have said. */
  List<Phrase> phrases() {
    List<Phrase> phrases = new ArrayList<>();
    int first = 0;
    for (int end = 0; end <= tokens.size(); end++) {
      if (end == tokens.size() || !tokens.get(end).isText()) {
        // The model rounds off a sentence that the clip cuts, with words for which no sound is
        // left.
        List<Word> words =
            Loops.withoutEchoes(words(first, end)).stream()
                .filter(word -> word.startNs() < (frames.end() - 1) * FRAME_NS)
                .toList();
        if (!words.isEmpty() && !Loops.isTooQuick(words) && !isForced(tokens.subList(first, end))) {
          phrases.add(Phrase.of(words));
        }
        first = end + 1;
      }
    }
    return phrases;
  }

  /** Where music meets speech, the model fills the gap with a "Thank you." that it doubts. */
  private static boolean isForced(List<Token> text) {
    return Token.meanLogOdds(text) < -2.3 || (text.size() <= 4 && text.get(0).odds() < 0.04);
  }

  private List<Word> words(int first, int end) {
    List<Piece> pieces =
        Spelling.words(
            tokens.subList(first, end).stream().map(token -> table.bytes(token.id())).toList());
    List<Word> words = new ArrayList<>();
    for (int index = 0; index < pieces.size(); index++) {
      Piece piece = pieces.get(index);
      int next = index + 1 < pieces.size() ? first + pieces.get(index + 1).first() : nextText(end);
      words.add(word(piece.text(), first + piece.first(), first + piece.end(), next));
    }
    return words;
  }

  private int nextText(int from) {
    return IntStream.range(from, tokens.size())
        .filter(index -> tokens.get(index).isText())
        .findFirst()
        .orElse(tokens.size());
  }

  /**
   * The word of the tokens from {@code first} up to {@code end}; another starts at {@code next}.
   */
  private Word word(String text, int first, int end, int next) {
    List<Token> own = tokens.subList(first, end);
    int limit = next < tokens.size() ? boundaries[next] : frames.length();
    Frames aligned =
        new Frames(
            frames.start() + boundaries[first],
            frames.start() + Math.min(boundaries[end] + TAIL, limit));
    Frames audible =
        sound.stretches(aligned, PAUSE).stream()
            .max(Comparator.comparingDouble(stretch -> attention(own, stretch)))
            .orElse(aligned);
    int longest = Math.min(audible.length(), MAX_FRAMES_PER_TOKEN * own.size());
    Frames spoken =
        IntStream.rangeClosed(audible.start(), audible.end() - longest)
            .mapToObj(start -> new Frames(start, start + longest))
            .max(Comparator.comparingDouble(candidate -> attention(own, candidate)))
            .orElseThrow();
    float confidence = (float) own.stream().mapToDouble(Token::odds).average().orElseThrow();
    return new Word(
        Loops.withoutStutter(text), spoken.start() * FRAME_NS, spoken.end() * FRAME_NS, confidence);
  }

  private double attention(List<Token> own, Frames stretch) {
    double sum = 0;
    for (Token token : own) {
      for (int frame = stretch.start(); frame < stretch.end(); frame++) {
        sum += token.attention()[frame - frames.start()];
      }
    }
    return sum;
  }
}
