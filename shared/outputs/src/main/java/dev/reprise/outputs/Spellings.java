package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.document.Speech;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A recipe's {@code replace} map: whole words and runs of words, in any letter case. */
final class Spellings {
  private static final String WORD_CHARACTER =
      "[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]]";
  private static final Pattern SPACED_SCRIPT = Pattern.compile(WORD_CHARACTER);

  private final List<String> rights;
  private final Pattern wrongs;

  Spellings(Map<String, String> replace) {
    // The longest first, so that "new york times" wins over "new york".
    List<String> keys =
        replace.keySet().stream()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    rights = keys.stream().map(key -> requireNonNull(replace.get(key))).toList();
    wrongs =
        Pattern.compile(
            keys.stream().map(Spellings::group).collect(Collectors.joining("|")),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  private static String group(String wrong) {
    boolean spacedStart = SPACED_SCRIPT.matcher(wrong).lookingAt();
    boolean spacedEnd = SPACED_SCRIPT.matcher(wrong.substring(wrong.length() - 1)).matches();
    return (spacedStart ? "(?<!" + WORD_CHARACTER + ")" : "")
        + Stream.of(wrong.split("\\s+"))
            .map(Pattern::quote)
            .collect(Collectors.joining("\\s+", "(", ")"))
        + (spacedEnd ? "(?!" + WORD_CHARACTER + ")" : "");
  }

  boolean isEmpty() {
    return rights.isEmpty();
  }

  Speech mend(Speech speech) {
    return speech.with(
        speech.phrases().stream()
            .map(phrase -> new Speech.Phrase(mend(phrase.words()), phrase.channel()))
            .toList());
  }

  /** Words that one match runs across become one, which lasts as long as they did together. */
  private List<Speech.Word> mend(List<Speech.Word> words) {
    String text = words.stream().map(Speech.Word::text).collect(Collectors.joining());
    Matcher wrong = wrongs.matcher(text);
    boolean found = wrong.find();
    List<Speech.Word> mended = new ArrayList<>();
    int end = 0;
    int next = 0;
    while (next < words.size()) {
      int first = next;
      int copied = end;
      end += words.get(next++).text().length();
      StringBuilder spelt = new StringBuilder();
      for (; found && wrong.start() < end; found = wrong.find()) {
        while (end < wrong.end()) {
          end += words.get(next++).text().length();
        }
        spelt.append(text, copied, wrong.start()).append(right(wrong));
        copied = wrong.end();
      }
      List<Speech.Word> run = words.subList(first, next);
      if (!spelt.append(text, copied, end).toString().isBlank()) {
        double confidence = run.stream().mapToDouble(Speech.Word::confidence).min().orElseThrow();
        mended.add(
            new Speech.Word(
                spelt.toString(),
                run.get(0).startNs(),
                run.get(run.size() - 1).endNs(),
                confidence));
      }
    }
    return mended;
  }

  private String right(Matcher wrong) {
    return rights.get(
        IntStream.range(0, rights.size())
            .filter(i -> wrong.start(i + 1) >= 0)
            .findFirst()
            .orElseThrow());
  }
}
