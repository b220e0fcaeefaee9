package dev.reprise.inference.speech;

import java.util.List;
import java.util.stream.Collectors;

/** One or more words that the model took as a unit, usually a sentence or a clause. */
public record Phrase(long startNs, long endNs, List<Word> words) {
  static Phrase of(List<Word> words) {
    return new Phrase(
        words.get(0).startNs(), words.get(words.size() - 1).endNs(), List.copyOf(words));
  }

  public String text() {
    return words.stream().map(Word::text).collect(Collectors.joining());
  }
}
