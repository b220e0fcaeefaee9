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

  /** A phrase less likely than this was forced out of the model, as at the start of music. */
  private static final double MIN_LOG_ODDS = -2.3;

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
        List<Word> words = Loops.withoutEchoes(words(first, end));
        if (!words.isEmpty()
            && !Loops.isTooQuick(words)
            && Token.meanLogOdds(tokens.subList(first, end)) > MIN_LOG_ODDS) {
          phrases.add(Phrase.of(words));
        }
        first = end + 1;
      }
    }
    return phrases;
  }

  private List<Word> words(int first, int end) {
    List<byte[]> spellings =
        tokens.subList(first, end).stream().map(token -> table.bytes(token.id())).toList();
    return Spelling.words(spellings).stream().map(piece -> word(piece, first)).toList();
  }

  private Word word(Piece piece, int offset) {
    List<Token> own = tokens.subList(offset + piece.first(), offset + piece.end());
    Frames aligned =
        new Frames(
            frames.start() + boundaries[offset + piece.first()],
            frames.start() + boundaries[offset + piece.end()]);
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
    return new Word(piece.text(), spoken.start() * FRAME_NS, spoken.end() * FRAME_NS, confidence);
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
