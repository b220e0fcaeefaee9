package dev.reprise.outputs.insight;

import static dev.reprise.outputs.Rounding.rounded;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.Speaker;
import dev.reprise.core.document.Speakers;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Place;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Piece;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code speaker_stats} insight: who has the floor, and who follows or interrupts whom.
 * Speakers go by their numbers, so naming them changes nothing here.
 */
final class SpeakerStats {
  static final Kind KIND =
      WholeInsight.of(Insight.SPEAKER_STATS, SpeakerStats::tell, Diarization.KIND, Speech.KIND);

  /** Less overlap than this is an eager answer, and no interruption. */
  private static final long INTERRUPTION_NS = 500 * Times.MILLISECOND_NS;

  /** {@code talkShare} is of all that is talked. */
  record Talker(
      int number,
      long talkNs,
      double talkShare,
      int turns,
      int words,
      long questions,
      int interruptions,
      Place longestTurn,
      @Nullable Integer wordsPerMinute,
      @Nullable Integer pitchHz) {}

  /** How often the floor passed from one speaker to another. */
  record Handover(int from, int to, int count) {}

  record Value(List<Talker> speakers, long overlapNs, List<Handover> handovers) {}

  private final Diarization found;
  private final int[][] handovers;
  private final int[] interruptions;
  private final Map<Integer, Span> longestTurns = new HashMap<>();

  private SpeakerStats(Diarization found) {
    this.found = found;
    int size = found.voices().size() + 1;
    handovers = new int[size][size];
    interruptions = new int[size];
  }

  private static Object tell(Piece whole) {
    List<Speech> windows =
        WholeInsight.read(whole, Speech.KIND, Speech.class).stream()
            .map(Map.Entry::getValue)
            .toList();
    Diarization channels = Diarization.ofChannels(windows);
    Diarization found =
        !channels.voices().isEmpty()
            ? channels
            : WholeInsight.read(whole, Diarization.KIND, Diarization.class).stream()
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Diarization.NONE);
    return found.turns().isEmpty()
        ? Insight.SPEAKER_STATS.withoutInput()
        : new SpeakerStats(found).value(windows);
  }

  private Value value(List<Speech> windows) {
    followTheFloor();
    Speakers speakers = new Speakers(found, Map.of());
    List<Token> words =
        windows.stream()
            .flatMap(window -> speakers.attribute(window.tokens(null, null)).stream())
            .toList();
    List<Speaker> all = speakers.describe(words);
    double talkNs = Math.max(1, all.stream().mapToLong(Speaker::talkNs).sum());
    List<Talker> talkers = new ArrayList<>();
    List<Handover> passed = new ArrayList<>();
    for (Speaker one : all) {
      int number = one.number();
      talkers.add(
          new Talker(
              number,
              one.talkNs(),
              rounded(one.talkNs() / talkNs),
              one.turns(),
              one.words(),
              words.stream()
                  .filter(
                      word ->
                          word.by() != null
                              && word.by().speaker() == number
                              && Stats.endsQuestion(word))
                  .count(),
              interruptions[number],
              Place.of(longestTurns.getOrDefault(number, new Span(0, 0)), /* inText= */ false),
              one.wordsPerMinute(),
              one.pitchHz()));
      all.stream()
          .map(next -> new Handover(number, next.number(), handovers[number][next.number()]))
          .filter(handover -> handover.count() > 0)
          .forEach(passed::add);
    }
    return new Value(talkers, overlapNs(), passed);
  }

  /** A word thrown in, which ends before the one who is talking does, does not take the floor. */
  private void followTheFloor() {
    int holder = found.turns().get(0).speaker();
    Span held = found.turns().get(0).span();
    for (Diarization.Turn turn : found.turns()) {
      boolean takes = turn.speaker() != holder && turn.endNs() > held.end();
      if (takes) {
        handovers[holder][turn.speaker()]++;
        interruptions[turn.speaker()] += held.end() - turn.startNs() >= INTERRUPTION_NS ? 1 : 0;
        holder = turn.speaker();
        held = turn.span();
      } else if (turn.speaker() == holder) {
        held =
            turn.startNs() - held.end() >= Speakers.NEW_TURN_PAUSE_NS
                ? turn.span()
                : held.union(turn.span());
      }
      longestTurns.merge(
          turn.speaker(),
          turn.speaker() == holder ? held : turn.span(),
          (one, other) -> other.length() > one.length() ? other : one);
    }
  }

  /** The time in which two or more talk. */
  private long overlapNs() {
    long overlapNs = 0;
    long talkedToNs = 0;
    long countedToNs = 0;
    for (Diarization.Turn turn : found.turns()) {
      long endNs = Math.min(talkedToNs, turn.endNs());
      overlapNs += Math.max(0, endNs - Math.max(countedToNs, turn.startNs()));
      countedToNs = Math.max(countedToNs, endNs);
      talkedToNs = Math.max(talkedToNs, turn.endNs());
    }
    return overlapNs;
  }
}
