package dev.reprise.core.document;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A document's speakers with their names, and the means to tell who said each word. */
public final class Speakers {
  /** Turns that merely graze each other are no overlap. */
  private static final long LEAST_OVERLAP_NS = 100 * Times.MILLISECOND_NS;

  public static final long NEW_TURN_PAUSE_NS = 5 * Times.SECOND_NS;

  private static final long LEAST_YIELD_NS = Times.SECOND_NS;

  private final Diarization found;
  private final Map<Integer, String> names;
  private final List<Talking> turnsOf;

  /** {@code names} are by speaker number. */
  public Speakers(Diarization found, Map<Integer, String> names) {
    this.found = found;
    this.names = names;
    List<List<Diarization.Turn>> own = new ArrayList<>();
    found.voices().forEach(voice -> own.add(new ArrayList<>()));
    found.turns().forEach(turn -> own.get(turn.speaker() - 1).add(turn));
    turnsOf = own.stream().map(Talking::new).toList();
  }

  public Diarization found() {
    return found;
  }

  public int count() {
    return turnsOf.size();
  }

  /** Changes whenever a number might come to mean someone else. */
  public String result() {
    return Digests.id(areChannels() ? found.voices() : found).substring(0, 12);
  }

  /** Whether each is a channel of the recording. */
  public boolean areChannels() {
    return found.voices().stream().anyMatch(voice -> voice.channel() != null);
  }

  public boolean areAllNamed() {
    return count() > 0 && names.size() == count();
  }

  /** The confirmed name, else {@link #unnamed}. */
  public String label(int speaker) {
    return names.getOrDefault(speaker, unnamed(speaker));
  }

  /** The channel's name, else {@code Speaker N}. */
  public String unnamed(int speaker) {
    return requireNonNullElse(found.voices().get(speaker - 1).channel(), "Speaker " + speaker);
  }

  /** The labels of those who talk for a good part of a span, the one who talks most first. */
  public List<String> talkingIn(Span span) {
    return numbers()
        .filter(speaker -> talkNs(speaker, span) > Math.min(span.length() / 4, Times.SECOND_NS))
        .sorted(Comparator.comparingLong(speaker -> -talkNs(speaker, span)))
        .map(this::label)
        .distinct()
        .toList();
  }

  /** Each speaker's features, given all the words as {@link #attribute} returns them. */
  public List<Speaker> describe(List<Token> spoken) {
    int[] words = new int[count() + 1];
    spoken.forEach(word -> words[word.by() == null ? 0 : word.by().speaker()]++);
    int[] turns = new int[count() + 1];
    long[] endsNs = new long[count() + 1];
    for (Diarization.Turn turn : found.turns()) {
      long endedNs = endsNs[turn.speaker()];
      long pauseNs = turn.startNs() - endedNs;
      // Only one who talks in the pause takes the floor, not one who throws in a word before it.
      boolean yielded =
          pauseNs >= LEAST_YIELD_NS && LongStream.of(endsNs).anyMatch(end -> end > endedNs);
      if (turns[turn.speaker()] == 0 || yielded || pauseNs >= NEW_TURN_PAUSE_NS) {
        turns[turn.speaker()]++;
      }
      endsNs[turn.speaker()] = turn.endNs();
    }
    return numbers().map(speaker -> describe(speaker, turns[speaker], words[speaker])).toList();
  }

  private Speaker describe(int speaker, int turns, int words) {
    Diarization.Voice voice = found.voices().get(speaker - 1);
    long talkNs = talkNs(speaker, Span.ALL);
    return new Speaker(
        speaker,
        label(speaker),
        names.get(speaker),
        talkNs,
        turns,
        words,
        words == 0 || talkNs == 0 ? null : (int) Math.round(60e9 * words / talkNs),
        voice.pitchHz(),
        voice.vector());
  }

  /** The words of one window, each with its speaker, if the recording has any. */
  public List<Token> attribute(List<Token> words) {
    if (found.turns().isEmpty()) {
      return words;
    }
    List<Token> attributed = new ArrayList<>();
    for (List<Token> sentence : Sentences.of(words)) {
      int main = likeliest(Token.extent(sentence));
      sentence.forEach(word -> attributed.add(word.with(attribution(word, main))));
    }
    return attributed;
  }

  private Attribution attribution(Token word, int main) {
    Span span = word.span();
    Integer channel = word.channel();
    int speaker = channel != null ? channel + 1 : speakerOf(span, main);
    boolean overlap = false;
    Diarization.Grade grade = Diarization.Grade.LOW;
    for (Diarization.Turn turn : turns(speaker, span)) {
      overlap |= isTalkedOver(speaker, turn.span().intersection(span));
      grade = turn.grade().compareTo(grade) > 0 ? turn.grade() : grade;
    }
    boolean doubtful = overlap && channel == null && grade == Diarization.Grade.HIGH;
    return new Attribution(
        speaker, label(speaker), doubtful ? Diarization.Grade.MEDIUM : grade, overlap);
  }

  /**
   * Word times are rough, so a word leaves its sentence's speaker only if it is clearly another's.
   */
  private int speakerOf(Span word, int main) {
    if (talkNs(main, word) > 0) {
      return main;
    }
    int likeliest = likeliest(word);
    return talkNs(likeliest, word) > word.length() / 2 ? likeliest : main;
  }

  private boolean isTalkedOver(int speaker, Span span) {
    for (int other = 1; other <= count(); other++) {
      if (other != speaker && talkNs(other, span) >= LEAST_OVERLAP_NS) {
        return true;
      }
    }
    return false;
  }

  /** Who talks most in a span or, if nobody does, nearest to it. */
  private int likeliest(Span span) {
    return numbers()
        .max(
            Comparator.<Integer>comparingLong(speaker -> talkNs(speaker, span))
                .thenComparingLong(speaker -> -turnsOf.get(speaker - 1).distanceNs(span)))
        .orElseThrow();
  }

  long talkNs(int speaker, Span span) {
    return turnsOf.get(speaker - 1).lengthNs(span);
  }

  List<Diarization.Turn> turns(int speaker, Span span) {
    return turnsOf.get(speaker - 1).touching(span);
  }

  Stream<Integer> numbers() {
    return IntStream.rangeClosed(1, count()).boxed();
  }
}
