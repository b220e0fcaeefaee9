package dev.reprise.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Speakers;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.document.Typed;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.export.Format;
import dev.reprise.core.export.SubtitleReader;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import dev.reprise.core.testing.Talk;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The user's corrections to a transcript. */
class CorrectionsTest {
  private static final long S = Talk.S;

  private final World world = new World();
  private final Talk talk = new Talk(world);
  private final Editor editor = world.engine.editor();

  private int correct(String id, String subtitles) {
    int places = editor.correct(id, subtitles.getBytes(UTF_8));
    world.drain();
    return places;
  }

  @Test
  void isSeenAtOnceAndOnlyItsWindowIsDerivedAgain() {
    String id = talk.add("talk");
    world.kinds.asks.clear();
    world.files.unplug("talk");

    int places =
        editor.correct(id, new Typed(new Span(35 * S, 40 * S), null, "w35 New York w37 w38 w39."));

    assertThat(places).isEqualTo(1);
    assertThat(talk.text(id)).contains("w35 New York w37");
    assertThat(world.open(id).spoken(new Span(36 * S, 37 * S)))
        .extracting(Token::word, Token::confidence, Token::speaker)
        .containsExactly(tuple("New", 1.0, "Speaker 2"), tuple("York", 1.0, "Speaker 2"));
    world.drain();
    assertThat(world.kinds.asks).singleElement().matches(ask -> ask.about().contains("New York"));
    PublishedDocument told = world.changes.get(world.changes.size() - 1).visible();
    assertThat(told.results(told.manifest().output("meaning").orElseThrow(), Span.ALL))
        .anyMatch(result -> result.value().toString().contains("New York"));
    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
  }

  @Test
  void aCorrectionWhileDerivingIsNotPublishedOver() {
    String id = talk.add("talk");
    world.kinds.generations.put("toy/mind", "mind2");
    world.atAsk(2, () -> editor.correct(id, new Typed(new Span(0, S), null, "Hello")));

    world.add("talk", Request.DEFAULT);

    assertThat(world.results(id).get("meaning").get(0).value().toString()).contains("mind2: Hello");
    assertThat(world.status(id).errors()).isEmpty();
  }

  @Test
  void anUneditedExportChangesNothingHoweverItWasSaved() {
    talk.say(
        second ->
            List.of(" <i>", " R&D", " -->", " 12", "日本", "語。", " Speaker 1:", " {\\a}", " end.")
                .get(second % 9),
        0);
    String id = talk.add("talk");
    String unnamed = talk.export(id, Format.SRT);
    talk.name(id, "Ann: <A>", "Bob");
    Document before = world.document(id);
    String srt = talk.export(id, Format.SRT);

    assertThat(correct(id, unnamed)).isZero();
    assertThat(correct(id, srt.replace(' ', '\u00a0'))).isZero();
    assertThat(correct(id, "\uFEFF" + srt.replace("\n", "\r\n"))).isZero();
    assertThat(correct(id, srt.replace("R&D", "<font color=\"red\">R&D</font>").strip())).isZero();
    assertThat(editor.correct(id, srt.getBytes(StandardCharsets.UTF_16))).isZero();
    assertThat(correct(id, talk.export(id, Format.VTT).replace("\n\n0", "\n\nNOTE x\n\nid\n0")))
        .isZero();
    assertThat(correct(id, talk.export(id, Format.SRT, new Span(22 * S, 46 * S)))).isZero();
    assertThat(world.document(id)).isEqualTo(before);
  }

  @Property(seed = "1", tries = 60)
  void theTranscriptBecomesTheFileRoundAfterRound(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> words = List.of("the", "the", "cat", "Cat,", "sat.", "a", "-");
    World own = new World();
    Talk fresh = new Talk(own);
    fresh.say(second -> second % 20 > 15 ? "" : " " + words.get(random.nextInt(words.size())), 0);
    String id = own.publish("talk", Talk.BYTES);
    for (int round = 0; round < 3; round++) {
      List<String> blocks = new ArrayList<>(List.of(fresh.export(id, Format.SRT).split("\n\n")));
      List<String> wanted = new ArrayList<>();
      StringBuilder file = new StringBuilder();
      for (int cue = 0; cue < blocks.size(); cue++) {
        boolean inner = cue > 0 && cue < blocks.size() - 1;
        if (inner && random.nextInt(8) == 0) {
          continue;
        }
        String[] parts = blocks.get(cue).split("\n", 3);
        List<String> text = new ArrayList<>(List.of(parts[2].split("\\s")));
        for (int edit = inner ? random.nextInt(3) : 0; edit > 0; edit--) {
          int at = random.nextInt(text.size() + 1);
          text.subList(at, Math.min(text.size(), at + random.nextInt(3))).clear();
          random
              .ints(random.nextInt(3), 0, words.size())
              .forEach(word -> text.add(at, words.get(word)));
        }
        wanted.addAll(text);
        file.append(cue + "\n" + parts[1] + "\n" + String.join(" ", text) + "\n\n");
      }

      own.engine.editor().correct(id, file.toString().getBytes(UTF_8));

      assertThat(fresh.text(id)).isEqualTo(String.join(" ", wanted));
      assertThat(own.open(id).spoken(Span.ALL)).map(word -> word.span().start()).isSorted();
    }
  }

  @Property(seed = "1", tries = 300)
  void anyFileIsReadOrRefused(@ForAll long seed) {
    List<String> bits =
        List.of(
            "\n",
            "\n\n",
            "WEBVTT\n",
            "00:00:01,000",
            "1:02.5",
            " --> ",
            "-->",
            "00:00:09,5 --> 00:00:12,000\n",
            "<v ",
            ">",
            "&",
            "7",
            "x",
            "\u0000");
    String file =
        new Random(seed).ints(12, 0, bits.size()).mapToObj(bits::get).collect(Collectors.joining());
    try {
      assertThat(
              SubtitleReader.read(file.getBytes(UTF_8), new Speakers(Diarization.NONE, Map.of())))
          .isNotEmpty()
          .allMatch(cue -> cue.span().length() > 0);
    } catch (BadInputException e) {
      assertThat(e.getMessage()).doesNotContain("\n");
    }
  }

  @Test
  void isKeptThroughDamageNewWindowsAndAModelWithOtherTimes() {
    talk.say(second -> second == 50 || second == 51 ? "" : " w" + second + ".", 0);
    String id = talk.add("talk");
    editor.correct(id, new Typed(new Span(3 * S, 4 * S), null, "three"));
    editor.correct(id, new Typed(new Span(7 * S, 8 * S), null, ""));
    editor.correct(id, new Typed(new Span(20 * S, 21 * S), null, "twenty"));
    editor.correct(id, new Typed(new Span(50 * S, 52 * S), null, "at last"));
    String corrected = talk.text(id);
    assertThat(corrected)
        .contains("w2. three w4.", "w6. w8.", "w19. twenty w21.", "w49. at last w52.");

    world.store.delete(world.store.keysWith(id));
    talk.say(second -> second == 20 ? " plenty" : " w" + second + ".", S / 5);
    world.kinds.generations.put("toy/ear", "ear2");
    world.add("talk", Talk.RECIPE + "windows: {max: 17s}");
    world.auditAfterGrace(2);

    assertThat(talk.text(id)).isEqualTo(corrected);
  }

  @Test
  void inOtherContentItNeedsTheWordsThatItReplaced() {
    String id = talk.add("talk");
    editor.correct(id, new Typed(new Span(S, 2 * S), null, "one"));
    editor.correct(id, new Typed(new Span(3 * S, 4 * S), null, "three"));

    talk.say(second -> second == 3 ? " other" : " w" + second, 0);
    world.publish("talk", ToyMedia.recording(3, 2));

    assertThat(talk.text(id)).startsWith("w0 one w2 other w4");
  }

  @Test
  void canBeTakenBack() {
    String id = talk.add("talk");
    String srt = talk.export(id, Format.SRT);
    String edited = srt.replace("w11", "eleven").replace("w62 w63", "x");

    assertThat(correct(id, edited)).isEqualTo(2);
    assertThat(correct(id, edited)).isZero();
    assertThat(correct(id, srt)).isEqualTo(2);
    assertThat(world.open(id).edits().corrections()).isEmpty();

    correct(id, edited);
    assertThat(editor.dropCorrections(id)).isEqualTo(2);
    assertThat(talk.export(id, Format.SRT)).isEqualTo(srt);
  }

  @Test
  void channelsThatTalkAtOnceAreCorrectedApart() {
    world.kinds.script =
        window ->
            new Speech(
                "en",
                false,
                Stream.of(0, 1)
                    .map(
                        channel ->
                            new Speech.Phrase(
                                List.of(
                                    new Speech.Word(
                                        " Yes.", window.start(), window.start() + 2 * S, 1)),
                                channel))
                    .toList(),
                List.of("Agent", "Customer"));
    String id = world.publish("call", Talk.BYTES);

    correct(id, talk.export(id, Format.SRT).replaceFirst("Customer: Yes", "Customer: No"));

    assertThat(talk.export(id, Format.LINES))
        .startsWith("[high] Agent [overlap]: Yes.\n[high] Customer [overlap]: No.\n");
    assertThatThrownBy(() -> editor.correct(id, new Typed(new Span(0, S), null, "Hm")))
        .hasMessageContaining("any channel");
  }

  @Test
  void badFilesAreRefusedAndChangeNothing() {
    String id = talk.add("talk");
    Document before = world.document(id);
    Map.of(
            "just words", "holds no subtitles",
            "1\n00:00:01,000 --> soon\nx", "times on line 2",
            "1\n00:00:01,000 --> 00:00:02,000\nx\n\n2\n00:00:03,000 -> 00:00:04,000\ny",
                "times on line 6",
            "1\n00:00:02,000 --> 00:00:01,000\nx", "does not end after",
            "1\n00:00:01,000 --> 00:00:02,000\nx\n\n2\n01:00:00,000 --> 01:00:01,000\nx",
                "outside the recording")
        .forEach(
            (file, why) -> assertThatThrownBy(() -> correct(id, file)).hasMessageContaining(why));
    assertThatThrownBy(() -> editor.correct(id, new byte[] {'G', 'r', (byte) 0xf6, 'e'}))
        .hasMessageContaining("not UTF-8");

    assertThat(world.document(id)).isEqualTo(before);
  }
}
