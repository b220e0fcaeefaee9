package dev.reprise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.testing.TestFiles;
import dev.reprise.media.testing.TestAudio;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Speakers, names and corrections, with real voices. */
class SpeakersIT {
  private static final String SPEECH =
      "speech: {kind: transcribe, model: openai/whisper-tiny, language: en";

  @TempDir Path folder;

  private App app;

  @BeforeEach
  void makeALibrary() throws IOException {
    app = new App(folder);
    app.environment.put("REPRISE_MODEL_PATH", TestFiles.outside("../models").toString());
  }

  private static float[] clip(String name) {
    return TestAudio.decode(TestFiles.outside("librispeech/" + name + ".flac"));
  }

  private Path joined(String file, String... clips) {
    List<float[]> parts = Stream.of(clips).map(SpeakersIT::clip).toList();
    FloatBuffer all = FloatBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
    parts.forEach(all::put);
    return TestAudio.writeWav(folder.resolve(file), all.array());
  }

  private Path recipe(String yaml) throws IOException {
    return Files.writeString(folder.resolve("recipe.yaml"), yaml);
  }

  @Test
  void aVoiceIsNamedOnceSuggestedAfterAndForgotten() throws Exception {
    Path first = joined("first.wav", "1998-15444-0001", "2033-164914-0003");
    Path second = joined("second.wav", "3080-5032-0000", "1998-15444-0003");
    app.run("add", first, "--recipe", recipe("outputs: {" + SPEECH + "}}")).succeeded();

    JsonNode added = app.run("add", first, "--with", "speakers", "--json").succeeded().json();
    app.run("add", second, "--only", "speakers").succeeded();

    assertThat(added.at("/outputs/speech/computed").asInt()).isZero();
    assertThat(app.run("speakers", first, "Wilhelmina").err())
        .contains("2 speakers, and 1 was named");
    assertThat(app.run("speakers", first, "Wilhelmina", "Zoë").succeeded().out())
        .contains("2  Zoë", "Hz", "reciter");
    JsonNode listed = app.run("speakers", second, "--json").succeeded().json();
    assertThat(listed.at("/speakers/0").has("suggestion")).isFalse();
    assertThat(listed.at("/speakers/1/suggestion/name").asText()).isEqualTo("Wilhelmina");
    assertThat(listed.at("/speakers/1/label").asText()).isEqualTo("Speaker 2");

    String srt = app.run("export", first, "--format", "srt").succeeded().out();
    Path edited =
        Files.writeString(folder.resolve("edited.srt"), srt.replace("reciter", "aardvark"));
    assertThat(app.run("correct", first, edited).succeeded().out()).startsWith("corrected 1 place");
    assertThat(app.run("search", "aardvark", "--speaker", "zoë").succeeded().out())
        .contains("aardvark");
    assertThat(DocumentSchemaIT.violations(app.run("export", first, "--format", "json").json()))
        .isEmpty();

    app.run("speakers", "--forget", "wilhelmina").succeeded();
    try (Stream<Path> files = Files.walk(app.home())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1))
            .as(file.toString())
            .doesNotContainIgnoringCase("wilhelmina");
      }
    }
  }

  @Test
  void windowsCanEndWhereTheSpeakerChanges() throws Exception {
    Path recipe =
        recipe(
            "{windows: {max: 20s, min: 1s, weights: {speaker: 1}}, outputs: {who: {kind: diarize}}}");

    app.run("add", TestFiles.outside("pyannote/sample.wav"), "--recipe", recipe).succeeded();

    List<Double> turnStarts =
        Files.readAllLines(TestFiles.outside("pyannote/sample.rttm")).stream()
            .map(line -> Double.valueOf(line.split(" ", -1)[3]))
            .toList();
    JsonNode document = app.run("export", "sample.wav", "--format", "json").json();
    assertThat(document.get("windows").valueStream().skip(1))
        .isNotEmpty()
        .map(window -> window.get("start_ns").asLong() / 1e9)
        .allSatisfy(edge -> assertThat(turnStarts).anyMatch(start -> Math.abs(start - edge) < 0.3));
  }

  @Test
  void aStereoCallKeepsBothSidesWordsWhereTheyOverlap() throws Exception {
    List<float[]> sides = List.of(clip("1998-15444-0003"), clip("2033-164914-0003"));
    int frames = sides.get(0).length / 2;
    ByteBuffer pcm = ByteBuffer.allocate(4 * frames);
    for (int at = 0; at < 2 * frames; at += 2) {
      for (float[] side : sides) {
        pcm.putShort((short) (at + 1 < side.length ? (side[at] + side[at + 1]) * 16_000 : 0));
      }
    }
    AudioFormat format = new AudioFormat(8000, 16, 2, /* signed= */ true, /* bigEndian= */ true);
    Path call = folder.resolve("call.wav");
    AudioSystem.write(
        new AudioInputStream(new ByteArrayInputStream(pcm.array()), format, frames),
        AudioFileFormat.Type.WAVE,
        call.toFile());

    app.run(
            "add",
            call,
            "--recipe",
            recipe("outputs: {" + SPEECH + ", channels: [Agent, Customer]}}"))
        .succeeded();

    JsonNode document = app.run("export", call, "--format", "json").json();
    assertThat(document.path("speaker_transcript").asText())
        .containsPattern("\\[high] Agent \\[overlap]: .*examination.*investigation")
        .containsPattern("\\[high] Customer \\[overlap]: .*[Pp]oint him out");
    assertThat(DocumentSchemaIT.violations(document)).isEmpty();
  }
}
