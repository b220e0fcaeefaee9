package dev.reprise.inference.speech;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Greedy decoding can get stuck on a word or a sentence. People repeat themselves too. */
final class Loops {
  private static final int MIN_LOOP_TOKENS = 48;
  private static final int MIN_TURNS = 3;
  private static final int MAX_PERIOD = 32;

  /** Nobody keeps up a pace of less than this for each word. */
  private static final long MIN_WORD_NS = 70_000_000;

  private static final Pattern STUTTER = Pattern.compile("(\\D{1,8}?)\\1{4,}");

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

  /** Leaves out repeats of the words just before them that have no sound of their own. */
  static List<Word> withoutEchoes(List<Word> words) {
    List<Word> kept = new ArrayList<>();
    for (Word word : words) {
      kept.add(word);
      for (int period = 1; period <= MAX_PERIOD; period++) {
        // A doubled word is common, and its two halves are hard to align.
        int turns = period == 1 ? 3 : 2;
        if (endsInTurns(kept, period, turns) && isTooQuick(last(kept, period))) {
          last(kept, period).clear();
        }
      }
    }
    return kept;
  }

  /** Cuts a loop inside a word down to two turns. */
  static String withoutStutter(String word) {
    return STUTTER.matcher(word).replaceAll("$1$1");
  }

  private static boolean endsInTurns(List<Word> words, int period, int turns) {
    int start = words.size() - period * turns;
    return start >= 0
        && IntStream.range(start + period, words.size())
            .allMatch(i -> words.get(i).text().equals(words.get(i - period).text()));
  }

  private static List<Word> last(List<Word> words, int count) {
    return words.subList(words.size() - count, words.size());
  }

  static boolean isTooQuick(List<Word> words) {
    return words.stream().mapToLong(word -> word.endNs() - word.startNs()).sum()
        < words.size() * MIN_WORD_NS;
  }
}
