package dev.reprise.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Speaker;
import dev.reprise.core.document.SpeakerLine;
import dev.reprise.core.document.Typed;
import dev.reprise.core.export.Format;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import dev.reprise.core.testing.MemoryBucket;
import dev.reprise.core.testing.Talk;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Confirmed names and known voices. */
class NamesTest {
  private final World world = new World();
  private final Talk talk = new Talk(world);
  private final Editor editor = world.engine.editor();

  private List<String> labels(String id) {
    return editor.speakers(id).speakers().stream().map(each -> each.speaker().label()).toList();
  }

  private List<String> suggestions(String id) {
    return editor.speakers(id).speakers().stream()
        .map(each -> each.suggestion() == null ? "" : each.suggestion().name())
        .toList();
  }

  private String addOther(String name, Diarization found) {
    world.kinds.diarization = found;
    world.files.put(name, ToyMedia.recording(3, name.hashCode()));
    return world.add(name, Talk.RECIPE);
  }

  @Test
  void turningSpeakersOnTranscribesNothingAndLeavesTheWords() {
    String id = world.publish("talk", Talk.BYTES);
    String text = talk.export(id, Format.TXT);
    world.kinds.asks.clear();

    world.add("talk", Talk.RECIPE);

    assertThat(world.kinds.asks).isEmpty();
    assertThat(talk.export(id, Format.TXT)).isEqualTo(text);
    assertThat(editor.speakers(id).speakers().get(1))
        .satisfies(second -> assertThat(second.line().text()).startsWith("w10 "))
        .extracting(Cast.Member::speaker)
        .extracting(Speaker::talkNs, Speaker::turns, Speaker::wordsPerMinute, Speaker::pitchHz)
        .containsExactly(40 * Talk.S, 4, 60, 101);
  }

  @Test
  void namesAreInEveryExportAndTheOutletsAreTold() {
    String id = talk.add("my talk.wav");

    talk.name(id, " Ann Lee ", "<B&b>");

    assertThat(world.status(id).state()).isEqualTo(State.CONFIRMED);
    assertThat(world.changes).hasSize(2);
    assertThat(world.changes.get(1).visible().spoken(Span.ALL).get(0).speaker())
        .isEqualTo("Ann Lee");
    assertThat(talk.export(id, Format.LINES)).startsWith("[high] Ann Lee: w0 w1 w2 w3 w4.\n");
    assertThat(talk.export(id, Format.SRT)).contains("\nAnn Lee: w0 ", "\n<\u2060B&b>: w10 ");
    assertThat(talk.export(id, Format.VTT)).contains("<v Ann Lee>w0 ", "<v &lt;B&amp;b&gt;>w10 ");
    assertThat(talk.export(id, Format.MD)).contains("**0:10** **\\<B\\&b\\>:** w10 ");
    assertThat(talk.export(id, Format.RTTM))
        .startsWith("SPEAKER my_talk 1 0.000 10.000 <NA> <NA> Ann_Lee <NA> <NA>\n");
    JsonNode json = Json.read(talk.export(id, Format.JSON), JsonNode.class);
    assertThat(json.at("/transcript/words/10/speaker").asText()).isEqualTo("<B&b>");
    assertThat(json.at("/transcript/spans/1/speaker").asText()).isEqualTo("<B&b>");
    assertThat(json.at("/speakers/0/name").asText()).isEqualTo("Ann Lee");
  }

  @Property(seed = "1", tries = 40)
  void theFinalTranscriptDiffersOnlyInTheSpeakerTokensOfItsOpenings(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> words =
        List.of(
            " Speaker 1",
            " Speaker",
            " 2:",
            " [high] Speaker 2: ",
            "\n[low] Speaker 1",
            " so.",
            " $1",
            "");
    List<String> names =
        List.of(
            "Speaker 1",
            "Speaker 2",
            "Speaker 10",
            "[low] Speaker 1",
            "A [overlap]",
            "a: b",
            "$0\\",
            "%s",
            "語");
    World own = new World();
    Talk fresh = new Talk(own);
    fresh.say(second -> words.get(random.nextInt(words.size())), 0);
    List<Diarization.Turn> turns = new ArrayList<>();
    for (int turn = 0; turn < 30; turn++) {
      turns.add(
          new Diarization.Turn(
              turn % 3 + 1,
              turn * 3L * Talk.S,
              (turn * 3L + 1 + random.nextInt(4)) * Talk.S,
              List.of(Diarization.Grade.values()).get(random.nextInt(3))));
    }
    own.kinds.diarization = new Diarization("v", Talk.voices("v", 0, 1, 2).voices(), turns);
    String id = fresh.add("talk");
    String first = fresh.export(id, Format.LINES);
    String[] labels = random.ints(3, 0, names.size()).mapToObj(names::get).toArray(String[]::new);

    fresh.name(id, labels);

    Pattern opening =
        Pattern.compile("(\\[(?:high|medium|low)] )Speaker (\\d)((?: \\[overlap])?: .*)");
    StringBuilder expected = new StringBuilder();
    for (String line : first.lines().toList()) {
      Matcher parts = opening.matcher(line);
      assertThat(parts.matches()).as(line).isTrue();
      expected.append(
          parts.group(1) + labels[Integer.parseInt(parts.group(2)) - 1] + parts.group(3) + "\n");
    }
    assertThat(fresh.export(id, Format.LINES)).isEqualTo(expected.toString());
  }

  @Test
  void wrongLabelsAreRefusedAndChangeNothing() {
    String id = talk.add("talk");
    String result = editor.speakers(id).result();
    Document before = world.document(id);
    Map<List<String>, String> wrong =
        Map.of(
            List.of("A"), "2 speakers, and 1 was named",
            List.of("A", "B", "C"), "3 were named",
            List.of("A", " \u00a0\u200b"), "name 2 is blank",
            List.of("A\n", "B"), "name 1 has a line break",
            List.of("A", "B\u2028C"), "name 2 has a line break",
            List.of("A".repeat(101), "B"), "too long");

    wrong.forEach(
        (labels, why) ->
            assertThatThrownBy(() -> editor.confirm(id, result, labels)).hasMessageContaining(why));
    List<String> good = List.of("A", "B");
    assertThatThrownBy(() -> editor.confirm(id, "older", good))
        .hasMessageContaining("have changed");
    assertThat(world.document(id)).isEqualTo(before);

    world.kinds.generations.put("toy/mind", "mind2");
    world.engine.add("talk", Request.DEFAULT);
    assertThatThrownBy(() -> editor.confirm(id, result, good))
        .hasMessageContaining("being worked on");
    world.engine.operator().discard(id);
    assertThatThrownBy(() -> editor.confirm(id, result, good)).hasMessageContaining("discarded");
    assertThat(editor.knownVoices()).isEmpty();
  }

  @Test
  void namesFollowTheirVoicesThroughDamageAndANewModel() {
    String id = talk.add("talk");
    talk.name(id, "Ann", "Bob");

    world.store.delete(world.store.keysWith(id));
    world.add("talk", Request.DEFAULT);
    world.auditAfterGrace(3);
    assertThat(labels(id)).containsExactly("Ann", "Bob");

    Diarization other = Talk.voices("voice2", 5, 6);
    world.kinds.diarization =
        new Diarization(
            "voice2",
            other.voices(),
            other.turns().stream()
                .map(
                    turn ->
                        new Diarization.Turn(
                            3 - turn.speaker(), turn.startNs(), turn.endNs(), turn.grade()))
                .toList());
    world.kinds.generations.put("toy/voice", "voice2");
    world.add("talk", Request.DEFAULT);
    assertThat(labels(id)).containsExactly("Bob", "Ann");
    assertThat(world.status(id).state()).isEqualTo(State.CONFIRMED);
  }

  @Test
  void twoWhoBecomeOneLoseTheirNamesUntilTheyArePartedAgain() {
    String id = talk.add("talk");
    talk.name(id, "Ann", "Bob");

    world.kinds.diarization = Talk.voices("voice2", 0);
    world.kinds.generations.put("toy/voice", "voice2");
    world.add("talk", Request.DEFAULT);
    assertThat(labels(id)).containsExactly("Speaker 1");
    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);

    world.kinds.diarization = Talk.voices("voice3", 0, 1);
    world.kinds.generations.put("toy/voice", "voice3");
    world.add("talk", Request.DEFAULT);
    assertThat(labels(id)).containsExactly("Ann", "Bob");
  }

  @Test
  void aReplacedSourceKeepsOnlyTheNamesOfVoicesThatAreStillInIt() {
    String id = talk.add("talk");
    talk.name(id, "Ann", "Bob");

    addOther("talk", Talk.voices("voice1", 4, 0));

    assertThat(labels(id)).containsExactly("Speaker 1", "Ann");
  }

  @Test
  void aKnownVoiceIsSuggestedButNeverAppliedAndCanBeForgotten() {
    String named = talk.add("talk");
    talk.name(named, "Ann", "Bob");
    String other = addOther("other", Talk.voices("voice1", 3, 1));
    String foreign = addOther("foreign", Talk.voices("voice2", 0, 1));

    assertThat(suggestions(other)).containsExactly("", "Bob");
    assertThat(labels(other)).containsExactly("Speaker 1", "Speaker 2");
    assertThat(suggestions(foreign)).containsExactly("", "");

    assertThat(editor.forget("bob")).containsExactly(named);

    assertThat(suggestions(other)).containsExactly("", "");
    assertThat(labels(named)).containsExactly("Ann", "Speaker 2");
    assertThat(world.status(named).state()).isEqualTo(State.COMPLETED);
    assertThat(world.catalog.rows("voices").toString()).doesNotContain("Bob");
    assertThatThrownBy(() -> editor.forget("Anne")).hasMessageContaining("Ann");
  }

  @Test
  void aCopyTakesItsOwnNamesAndAPurgeErasesThem() {
    String id = talk.add("talk");
    talk.name(id, "Ann", "Bob");
    editor.correct(id, new Typed(new Span(0, Talk.S), null, "Hello"));
    world.drain();
    String copy = talk.add("copy");

    world.engine.operator().discard(id);
    world.auditAfterGrace(2);
    world.add("talk", Request.DEFAULT);
    assertThat(talk.export(id, Format.LINES)).startsWith("[high] Ann: Hello w1");

    world.engine.operator().purge(id);
    assertThat(world.catalog.rows("corrections-" + id)).isEmpty();
    assertThat(editor.knownVoices().get(0).documents()).containsExactly(copy);
    assertThat(talk.export(copy, Format.LINES)).startsWith("[high] Ann: Hello w1");
    assertThat(world.status(copy).state()).isEqualTo(State.CONFIRMED);

    world.engine.operator().purge(copy);
    assertThat(talk.export(talk.add("talk"), Format.LINES)).startsWith("[high] Speaker 1: w0 w1");
    assertThat(editor.knownVoices()).isEmpty();
  }

  @Test
  void namesStayWithAPinAndOtherwiseGoWithADeletedSource() {
    MemoryBucket bucket = new MemoryBucket();
    World stack = new World(bucket);
    Talk uploaded = new Talk(stack);
    bucket.put("talk", Talk.BYTES, 1, Map.of());
    String id = stack.add("talk", Talk.RECIPE);
    uploaded.name(id, "Ann", "Bob");
    stack.engine.editor().correct(id, new Typed(new Span(0, Talk.S), null, "Hello"));
    stack.drain();
    stack.engine.operator().pin(id);

    bucket.deleteVersion("talk", 0);
    stack.auditAfterGrace(4);
    PublishedDocument pinned = stack.engine.reader().open(stack.document(id).pins().get(0));
    assertThat(stack.document(id).published()).isNull();
    assertThat(SpeakerLine.transcript(pinned.spoken(Span.ALL))).startsWith("[high] Ann: Hello");

    stack.engine.operator().unpin(id);
    stack.auditAfterGrace(4);
    assertThat(stack.catalog.partitions.keySet())
        .allMatch(name -> name.matches("library|recipe-.*"));
  }
}
