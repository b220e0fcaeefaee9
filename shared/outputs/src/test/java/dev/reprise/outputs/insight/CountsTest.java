package dev.reprise.outputs.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.PictureVector;
import dev.reprise.core.document.Seen;
import dev.reprise.core.insight.Absent;
import dev.reprise.core.insight.Mentions;
import dev.reprise.core.insight.Place;
import dev.reprise.core.insight.Summary;
import dev.reprise.core.output.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The insights that count and link. */
class CountsTest {
  private static final Input TOUR =
      Pieces.spoken(
          "We met Marta Lindqvist in Uppsala. Today I asked Marta's son. Lindqvist laughed, didn't she?"
              + " Nothing more. ".repeat(60)
              + "Then came Tom, Ann and Marta.");

  private static Input shot(int fromSecond, int toSecond, String... labels) {
    List<Seen.Detection> found =
        Stream.of(labels).map(label -> new Seen.Detection(label, 0.9, List.of(), 0)).toList();
    return Pieces.seen(Seen.Detections.KIND, fromSecond, toSecond, new Seen.Detections(found, 0));
  }

  private static final List<Input> SHOTS =
      List.of(
          shot(0, 5, "goat", "goat"),
          shot(5, 10, "goat"),
          shot(50, 55, "boat"),
          shot(55, 58, "goat"));

  private static Mentions.Mention mention(String name, String type) {
    return new Mentions.Mention(Place.of(new Span(0, 1), true), name, type, 1);
  }

  private static List<Input> entitiesAndObjects() {
    return List.of(
        Pieces.seen("entities", 0, 60, Pieces.told(Entities.KIND, JsonNode.class, List.of(TOUR))),
        Pieces.seen(
            "object_entities", 0, 60, Pieces.told(ObjectEntities.KIND, JsonNode.class, SHOTS)));
  }

  @Test
  void capitalsFindNamesAndShortFormsJoinTheFullOne() {
    List<Entities.Entity> found =
        Pieces.told(Entities.KIND, Entities.Value.class, List.of(TOUR)).entities();
    assertThat(found)
        .extracting(Entities.Entity::name)
        .containsExactly("Marta Lindqvist", "Ann", "Tom", "Uppsala");
    assertThat(found.get(0).aliases()).containsExactlyInAnyOrder("Marta", "Lindqvist");
    assertThat(found.get(0).mentions())
        .hasSize(4)
        .startsWith(Place.of(new Span(2 * Pieces.WORD_NS, 4 * Pieces.WORD_NS), false));
  }

  @Test
  void aSharedSurnameOrAPlaceIsNotTakenForAPerson() {
    List<Mentions.Mention> mentions =
        List.of(
            mention("Ann Berg", "person"),
            mention("Tom Berg", "person"),
            mention("Berg", "person"),
            mention("Jack London", "person"),
            mention("London", "place"),
            mention("LONDON", "place"));
    assertThat(Entities.linked(mentions))
        .extracting(Entities.Entity::name)
        .containsExactly("London", "Ann Berg", "Berg", "Jack London", "Tom Berg");
  }

  @Test
  void aDescribedPersonIsFollowedFromShotToShot() {
    List<Input> shots =
        Stream.of("a woman in a red coat", "Woman, red coat", "a man")
            .map(
                who ->
                    Pieces.seen(
                        Seen.Description.KIND,
                        0,
                        5,
                        new Seen.Description("A pier.", List.of(who), List.of(), List.of())))
            .toList();
    assertThat(Pieces.told(Entities.KIND, Entities.Value.class, shots).entities())
        .extracting(one -> one.mentions().size())
        .containsExactly(2, 1);
    assertThat(Pieces.told(Summaries.kind(new Scribes(Map.of())), Summary.class, shots).text())
        .isEqualTo("A pier.");
  }

  @Test
  void anObjectsShotsAreJoinedWhereTheyTouch() {
    ObjectEntities.Thing goat =
        Pieces.told(ObjectEntities.KIND, ObjectEntities.Value.class, SHOTS).objects().get(0);
    assertThat(goat.name()).isEqualTo("goat");
    assertThat(goat.mostAtOnce()).isEqualTo(2);
    assertThat(goat.seenNs()).isEqualTo(13 * Times.SECOND_NS);
    assertThat(goat.appearances())
        .extracting(Place::span)
        .containsExactly(Pieces.seconds(0, 10), Pieces.seconds(55, 58));
  }

  @Test
  void aTimelineBreaksAfterHalfAMinuteAway() {
    List<Timelines.Timeline> timelines =
        Pieces.told(Timelines.KIND, Timelines.Value.class, entitiesAndObjects()).timelines();
    assertThat(timelines)
        .extracting(one -> one.name() + " " + one.spans().size())
        .containsExactly("goat 2", "Marta Lindqvist 2", "Uppsala 1", "boat 1", "Tom 1", "Ann 1");
    assertThat(timelines.get(0).place().span()).isEqualTo(Pieces.seconds(0, 58));
  }

  @Test
  void pairsShareHalfMinutes() {
    List<String> pairs =
        Pieces.told(Cooccurrence.KIND, Cooccurrence.Value.class, entitiesAndObjects())
            .pairs()
            .stream()
            .map(
                pair ->
                    pair.first().name()
                        + "+"
                        + pair.second().name()
                        + " "
                        + pair.together()
                        + " "
                        + pair.share())
            .toList();
    assertThat(pairs)
        .startsWith("Marta Lindqvist+goat 2 1.0")
        .contains("Tom+boat 1 1.0", "Uppsala+goat 1 0.5")
        .noneMatch(pair -> pair.startsWith("Uppsala+boat"));
  }

  @Test
  void statsCountWordsTalkAndObjects() {
    List<Input> inputs = new ArrayList<>(SHOTS);
    inputs.add(Pieces.spoken("Is it far? It is not."));
    Stats.Value stats = Pieces.told(Stats.KIND, Stats.Value.class, inputs);
    assertThat(stats.words()).isEqualTo(new Stats.Words(6, 2, 1));
    assertThat(stats.speech().wordsPerMinute()).isEqualTo(150);
    assertThat(stats.speech().talkShare()).isCloseTo(2.4 / 58, within(1e-4));
    assertThat(stats.pictures().objects())
        .containsExactly(new Stats.Counted("goat", 3), new Stats.Counted("boat", 1));
  }

  @Test
  void theOddShotStandsOut() {
    List<Input> shots =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    Pieces.seen(
                        PictureVector.KIND,
                        i,
                        i + 1,
                        PictureVector.of(i == 4 ? new float[] {0, 1} : new float[] {1, 0}, false)))
            .toList();
    assertThat(Pieces.told(Novelty.KIND, Novelty.Value.class, shots).standingOut())
        .extracting(one -> one.place().span())
        .containsExactly(Pieces.seconds(4, 5));
    assertThat(Pieces.told(Novelty.KIND, Absent.class, shots.subList(0, 2)).absent())
        .contains("three or more");
  }

  @Test
  void speakerStatsTellAnInterruptionFromAWordThrownIn() {
    List<Diarization.Turn> turns =
        List.of(turn(1, 0, 10), turn(2, 3, 4), turn(2, 8, 14), turn(1, 15, 17), turn(1, 18, 20));
    Diarization.Voice voice = new Diarization.Voice(null, 120, null);
    Input who =
        Pieces.seen(Diarization.KIND, 0, 20, new Diarization("", List.of(voice, voice), turns));
    SpeakerStats.Value stats =
        Pieces.told(
            SpeakerStats.KIND, SpeakerStats.Value.class, List.of(who, Pieces.spoken("Is it far?")));

    assertThat(stats.overlapNs()).isEqualTo(3 * Times.SECOND_NS);
    assertThat(stats.handovers())
        .containsExactly(new SpeakerStats.Handover(1, 2, 1), new SpeakerStats.Handover(2, 1, 1));
    assertThat(stats.speakers())
        .extracting(SpeakerStats.Talker::interruptions)
        .containsExactly(0, 1);
    assertThat(stats.speakers()).extracting(SpeakerStats.Talker::questions).containsExactly(1L, 0L);
    assertThat(stats.speakers())
        .extracting(SpeakerStats.Talker::talkShare)
        .containsExactly(0.6667, 0.3333);
    assertThat(stats.speakers())
        .extracting(one -> one.longestTurn().span())
        .containsExactly(Pieces.seconds(0, 10), Pieces.seconds(8, 14));
    assertThat(Pieces.told(SpeakerStats.KIND, Absent.class, List.of(TOUR)).absent())
        .contains("--with speakers");
  }

  private static Diarization.Turn turn(int speaker, int fromSecond, int toSecond) {
    Span span = Pieces.seconds(fromSecond, toSecond);
    return new Diarization.Turn(speaker, span.start(), span.end(), Diarization.Grade.HIGH);
  }

  @Test
  void twoObjectsAreTogetherOnlyInOneShot() {
    List<Input> shots = List.of(shot(0, 5, "goat", "dog"), shot(5, 10, "boat"));
    Input objects =
        Pieces.seen(
            "object_entities", 0, 10, Pieces.told(ObjectEntities.KIND, JsonNode.class, shots));
    assertThat(Pieces.told(Cooccurrence.KIND, Cooccurrence.Value.class, List.of(objects)).pairs())
        .extracting(pair -> pair.first().name() + "+" + pair.second().name())
        .containsExactly("dog+goat");
  }
}
