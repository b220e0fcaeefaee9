package dev.reprise.inference.speech;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Greedy decoding can get stuck on a word or a sentence. People repeat themselves too. */
final class Loops {
  private static final int MIN_LOOP_TOKENS = 48;
  private static final int MIN_TURNS = 3;
  private static final int MAX_PERIOD = 32;

  /** Nobody keeps up a pace of less than this for each word. */
  private static final long MIN_WORD_NS = 70_000_000;

  private Loops() {}

  /** If the tokens end in a long loop, how many of them come before its second turn. */
  static OptionalInt secondTurn(List<Token> tokens) {
    int[] text = IntStream.range(0, tokens.size()).filter(i -> tokens.get(i).isText()).toArray();
    for (int period = 1; period <= MAX_PERIOD; period++) {
      int second = text.length;
      while (second > period
          && tokens.get(text[second - 1]).id() == tokens.get(text[second - 1 - period]).id()) {
        second--;
      }
      if (text.length - second + period >= Math.max(MIN_LOOP_TOKENS, MIN_TURNS * period)) {
        return OptionalInt.of(text[second]);
      }
    }
    return OptionalInt.empty();
  }

  /** Leaves out each repeat of the words just before it that has no sound of its own. */
  static List<Word> withoutEchoes(List<Word> words) {
    List<Word> kept = new ArrayList<>();
    for (Word word : words) {
      kept.add(word);
      for (int period = 1; period <= Math.min(MAX_PERIOD, kept.size() / 2); period++) {
        List<Word> last = kept.subList(kept.size() - period, kept.size());
        List<Word> before = kept.subList(kept.size() - 2 * period, kept.size() - period);
        if (isTooQuick(last) && texts(last).equals(texts(before))) {
          last.clear();
        }
      }
    }
    return kept;
  }

  static boolean isTooQuick(List<Word> words) {
    return words.stream().mapToLong(word -> word.endNs() - word.startNs()).sum()
        < words.size() * MIN_WORD_NS;
  }

  private static List<String> texts(List<Word> words) {
    return words.stream().map(Word::text).toList();
  }
}
