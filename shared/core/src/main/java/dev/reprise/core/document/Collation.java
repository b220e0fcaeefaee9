package dev.reprise.core.document;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.text.SavedText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares typed text with the transcript, word by word, so that only what differs is corrected.
 */
final class Collation {
  /** How far from its subtitle a word is still recognised, as when the subtitle was moved. */
  private static final long REACH_NS = 2 * Times.SECOND_NS;

  private static final Pattern UNSPACED =
      Pattern.compile(
          "\\n[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}]");

  private final Proof proof;
  private final List<Speech.Word> shown;
  private final List<Word> typed = new ArrayList<>();
  private final int first;
  private final int end;
  private final Span covered;

  /** A typed word. A line break before it stands for a space or for none. */
  private record Word(String text, int cue, Span span) {}

  /** A typed word that is a shown one, with the best run of such before it. */
  private record Match(int shown, int typed, long weight, @Nullable Match before) {}

  /**
   * @param covered where words that were not typed are to go
   * @param reached where words that were typed are looked for
   */
  Collation(Proof proof, List<Typed> cues, Span covered, Span reached) {
    this.proof = proof;
    this.covered = covered;
    shown = proof.words();
    first = firstFrom(reached.start());
    end = firstFrom(reached.end());
    for (int cue = 0; cue < cues.size(); cue++) {
      String text =
          ("\n" + SavedText.plain(cues.get(cue).text())).replaceAll("[\\p{Cc}&&[^\\n]]", " ");
      for (Token word :
          Token.ofText(text.replaceAll("\\s*\\n\\s*", "\n").replaceAll(" +", " "), 0)) {
        typed.add(new Word(word.text(), cue, cues.get(cue).span()));
      }
    }
  }

  static Span reach(Span span) {
    return new Span(span.start() - REACH_NS, span.end() + REACH_NS);
  }

  /** Marks the differences on the proof. */
  void mark() {
    Deque<Match> matches = new ArrayDeque<>();
    for (Match match = bestMatches(); match != null; match = match.before()) {
      matches.addFirst(match);
    }
    int from = first;
    int next = 0;
    for (Match match : matches) {
      markGap(from, match.shown(), next, match.typed());
      from = match.shown() + 1;
      next = match.typed() + 1;
    }
    markGap(from, end, next, typed.size());
  }

  /** The heaviest common subsequence. A word within its subtitle's time counts for more. */
  private @Nullable Match bestMatches() {
    NavigableMap<Integer, Match> ending = new TreeMap<>();
    for (int j = 0; j < typed.size(); j++) {
      Word word = typed.get(j);
      String sought = word.text().strip();
      Span near = reach(word.span());
      int lowest = Math.max(first, firstFrom(near.start()));
      for (int i = Math.min(end, firstFrom(near.end())) - 1; i >= lowest; i--) {
        if (shown.get(i).text().strip().equals(sought)) {
          Map.Entry<Integer, Match> lower = ending.lowerEntry(i);
          Match before = lower == null ? null : lower.getValue();
          long weight = (before == null ? 0 : before.weight()) + (begins(i, word.span()) ? 5 : 2);
          keep(new Match(i, j, weight, before), ending);
        }
      }
    }
    return ending.isEmpty() ? null : ending.lastEntry().getValue();
  }

  /** A run is of use only if it outweighs all that end no later. */
  private static void keep(Match match, NavigableMap<Integer, Match> ending) {
    Map.Entry<Integer, Match> rival = ending.floorEntry(match.shown());
    if (rival == null || rival.getValue().weight() < match.weight()) {
      Iterator<Match> later = ending.tailMap(match.shown(), true).values().iterator();
      while (later.hasNext() && later.next().weight() <= match.weight()) {
        later.remove();
      }
      ending.put(match.shown(), match);
    }
  }

  /** Between two matches, each subtitle's new words take the place of the old in its time. */
  private void markGap(int shownFrom, int shownTo, int typedFrom, int typedTo) {
    int i = shownFrom;
    for (int j = typedFrom; j < typedTo; ) {
      Word word = typed.get(j);
      int jEnd = j;
      while (jEnd < typedTo && typed.get(jEnd).cue() == word.cue()) {
        jEnd++;
      }
      for (; i < shownTo && shown.get(i).startNs() < word.span().start(); i++) {
        drop(i);
      }
      int iEnd = i;
      while (iEnd < shownTo && shown.get(iEnd).startNs() < word.span().end()) {
        iEnd++;
      }
      put(i, iEnd, j, jEnd);
      i = iEnd;
      j = jEnd;
    }
    for (; i < shownTo; i++) {
      drop(i);
    }
  }

  private void drop(int index) {
    if (begins(index, covered)) {
      proof.replace(index, index + 1, List.of());
    }
  }

  private void put(int from, int to, int typedFrom, int typedTo) {
    List<Word> words = typed.subList(typedFrom, typedTo);
    List<String> spaced =
        words.stream()
            .map(Word::text)
            .map(text -> text.replace("\n", UNSPACED.matcher(text).lookingAt() ? "" : " "))
            .toList();
    int cue = words.get(0).cue();
    if (from < to) {
      if (!readsAs(words, Proof.text(shown.subList(from, to)))) {
        proof.replace(from, to, spaced);
      }
    } else if (typedFrom > 0 && typed.get(typedFrom - 1).cue() == cue) {
      proof.putAfter(from - 1, String.join("", spaced));
    } else if (typedTo < typed.size() && typed.get(typedTo).cue() == cue) {
      proof.putBefore(from, String.join("", spaced));
    } else {
      proof.insert(from, words.get(0).span(), String.join("", spaced));
    }
  }

  /** A script without spaces is cut into other words by the model than here. */
  private static boolean readsAs(List<Word> words, String heard) {
    String text = words.stream().map(Word::text).collect(Collectors.joining()).strip();
    return heard
        .replace('\u00a0', ' ')
        .strip()
        .matches(text.lines().map(Pattern::quote).collect(Collectors.joining("\\s*")));
  }

  private boolean begins(int index, Span span) {
    return shown.get(index).startNs() >= span.start() && shown.get(index).startNs() < span.end();
  }

  private int firstFrom(long timeNs) {
    int low = 0;
    int high = shown.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (shown.get(middle).startNs() < timeNs) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
