package dev.reprise.core.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.Times;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.document.TranscriptTest;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ExportTest {
  private static List<Token> said(String... words) {
    return new Speech(
            "en",
            false,
            List.of(
                new Speech.Phrase(
                    IntStream.range(0, words.length)
                        .mapToObj(
                            i ->
                                new Speech.Word(
                                    " " + words[i],
                                    (3599 + i) * Times.SECOND_NS,
                                    (3600 + i) * Times.SECOND_NS,
                                    1))
                        .toList())))
        .tokens(0, 0);
  }

  private static String export(World world, String id, Format format, Span within) {
    return format.text(world.open(id), within);
  }

  @Property(seed = "1", tries = 300)
  void cuesAreShortInOrderAndHoldEveryWord(@ForAll long seed) {
    List<Token> words = TranscriptTest.speech(seed).tokens(0, 0);
    List<Cue> cues = Cue.of(words);

    long endMs = 0;
    for (Cue cue : cues) {
      assertThat(cue.startMs()).isGreaterThanOrEqualTo(endMs);
      assertThat(cue.endMs() - cue.startMs()).isBetween(1L, 7000L);
      assertThat(cue.lines())
          .hasSizeBetween(1, 2)
          .allMatch(line -> !line.isBlank() && Cue.columns(line) <= 42);
      endMs = cue.endMs();
    }
    assertThat(
            cues.stream()
                .flatMap(cue -> cue.lines().stream())
                .collect(Collectors.joining())
                .replace(" ", ""))
        .isEqualTo(Token.line(words).replace(" ", ""));
  }

  @Test
  void whatWasSaidStaysTextInSubtitles() throws IOException {
    List<Cue> cues = Cue.of(said("<b>", "R&D", "-->", "{\\an8}x\n\n1"));
    StringWriter srt = new StringWriter();
    StringWriter vtt = new StringWriter();
    Subtitles.writeSrt(cues, srt);
    Subtitles.writeVtt(cues, vtt);

    assertThat(srt.toString())
        .isEqualTo(
            "1\n00:59:59,000 --> 01:00:03,000\n<\u2060b> R&D --\u2060> {\u2060\\an8}x  1\n\n");
    assertThat(vtt.toString())
        .isEqualTo(
            "WEBVTT\n\n00:59:59.000 --> 01:00:03.000\n&lt;b&gt; R&amp;D --&gt; {\\an8}x  1\n\n");
  }

  @Test
  void markdownMarksTheGaps() throws IOException {
    World world = new World();
    world.kinds.onAsk =
        ask -> {
          if (ask.span().start() == 30 * Times.SECOND_NS) {
            throw new BadInputException("cannot hear");
          }
        };
    String id = world.publish("talks/<i>_one_.mp3", ToyMedia.recording(3, 1));

    assertThat(export(world, id, Format.MD, Span.ALL))
        .startsWith("# \\<i\\>\\_one\\_.mp3\n\n**0:00** ear1/")
        .contains("\n**0:30** *(not transcribed up to 1:00)*\n\n**1:00** ear1/");
  }

  @Test
  void aRangeKeepsThePlayersClock() throws IOException {
    World world = new World();
    String id = world.publish("talk", ToyMedia.recording(4, 1));
    JsonNode json =
        Json.read(
            export(world, id, Format.JSON, new Span(50 * Times.SECOND_NS, 80 * Times.SECOND_NS)),
            JsonNode.class);

    assertThat(json.at("/duration_ns").asLong()).isEqualTo(120 * Times.SECOND_NS);
    assertThat(json.at("/windows").findValuesAsText("ordinal")).containsExactly("1", "2");
    assertThat(json.at("/transcript/words").findValuesAsText("start_ns"))
        .containsExactly("60000000000");
  }

  @Property(seed = "1", tries = 30)
  void aTextComesBackAsItWasWhateverItsScriptAndLineEnds(@ForAll long seed, @ForAll boolean windows)
      throws IOException {
    Random random = new Random(seed);
    List<String> bits =
        random.nextBoolean() ? List.of("word ", "Größe. ", "\n", "\n\n") : List.of("語", "🎙");
    String text =
        random.ints(9000, 0, bits.size()).mapToObj(bits::get).collect(Collectors.joining());
    World world = new World();
    String id =
        world.publish(
            "notes.txt", (windows ? "\uFEFF" + text.replace("\n", "\r\n") : text).getBytes(UTF_8));

    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThat(world.open(id).plan().windows()).hasSizeGreaterThan(2);
    assertThat(export(world, id, Format.TXT, Span.ALL)).isEqualTo(text);
    assertThatThrownBy(() -> export(world, id, Format.SRT, Span.ALL))
        .hasMessageContaining("a text has no times");
  }
}
