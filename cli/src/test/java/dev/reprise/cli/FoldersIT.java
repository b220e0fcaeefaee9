package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Limits;
import dev.reprise.core.testing.TestFiles;
import dev.reprise.media.Film;
import dev.reprise.media.testing.Spoilt;
import dev.reprise.media.testing.TestAudio;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders as people have them: whatever one file does, each of the others gets its result. */
class FoldersIT {
  /** A multiple of the size in which FFmpeg reads these files. */
  private static final int WAV_PACKET_BYTES = 4096;

  @TempDir Path folder;
  App app;
  Path media;

  @BeforeEach
  void startAfresh() throws IOException {
    app = new App(folder);
    media = Files.createDirectories(app.folder.resolve("media"));
    // The detectors decode everything, and no model has anything to read.
    Files.writeString(folder.resolve("cheap.yaml"), "outputs: {meaning: {kind: embed}}");
  }

  private App.Ended add() throws Exception {
    return app.run("add", "media", "--recipe", "cheap.yaml", "--json");
  }

  private Path sound(String name, int seed) throws IOException {
    float[] samples = new float[6 * 16_000];
    samples[seed] = 0.5f;
    Files.createDirectories(media.resolve(name).getParent());
    return TestAudio.writeWav(media.resolve(name), samples);
  }

  private Map<String, String> states(App.Ended ended) {
    return ended.jsonLines().stream()
        .collect(
            Collectors.toMap(
                line -> media.relativize(Path.of(line.get("name").asText())).toString(),
                line -> line.get("state").asText()));
  }

  /** Its last packet is half a sample. */
  private void poison(String name, int packets) throws IOException {
    Path file = sound(name, 0);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 45 + packets * WAV_PACKET_BYTES));
  }

  private void useCrashingDecoder(String options) {
    Path cli = TestFiles.projectRoot().resolve("cli/target");
    app.environment.put("REPRISE_THREADS", "2");
    app.environment.put(
        "REPRISE_JAVA_OPTIONS",
        "%s -cp %s/app/lib/*:%s/test-classes %s"
            .formatted(options, cli, cli, CrashingDecoder.class.getName()));
  }

  @Test
  void aDecoderThatCrashesTheProcessFailsItsOwnFileAlone() throws Exception {
    for (int number = 0; number < 40; number++) {
      sound("%02d.wav".formatted(number), number);
    }
    Files.write(media.resolve("00-empty.wav"), new byte[0]);
    poison("35.wav", 0);
    useCrashingDecoder("");
    Path temporary = Files.createDirectories(folder.resolve("temporary"));
    app.environment.put("TMPDIR", temporary.toString());

    App.Ended ended = add();

    assertThat(ended.status()).isEqualTo(1);
    Map<String, String> states = states(ended);
    assertThat(states.remove("35.wav")).isEqualTo("failed");
    assertThat(states.remove("00-empty.wav")).isEqualTo("failed");
    assertThat(states.values()).hasSize(39).containsOnly("completed");
    assertThat(ended.complaints())
        .hasSize(3)
        .anyMatch(line -> line.contains("crashed"))
        .anyMatch(line -> line.contains("35.wav: the process died 3 times"));
    assertThat(temporary).isEmptyDirectory();
    assertThat(app.folder).isDirectoryNotContaining("glob:**/{hs_err,core}*");
  }

  @Test
  void soDoesOneThatNeverReturns() throws Exception {
    sound("before.wav", 1);
    poison("poison.wav", 0);
    sound("then.wav", 2);
    useCrashingDecoder("-Dloops=true");

    App.Ended ended = add();

    assertThat(states(ended))
        .isEqualTo(
            Map.of("before.wav", "completed", "poison.wav", "failed", "then.wav", "completed"));
    assertThat(ended.complaints())
        .hasSize(2)
        .anyMatch(line -> line.contains("stuck"))
        .anyMatch(line -> line.contains("poison.wav: the process died 3 times"));
  }

  @Test
  void aNewRecipeIsCarriedOutThoughADecoderCrashes() throws Exception {
    poison("poison.wav", 20);
    Files.writeString(
        folder.resolve("short.yaml"), "{outputs: {meaning: {kind: embed}}, windows: {max: 2s}}");
    app.run("recipe", "set", "cheap.yaml", "--yes").succeeded();
    app.run("add", "media").succeeded();
    useCrashingDecoder("");

    App.Ended ended = app.run("recipe", "set", "short.yaml", "--yes").succeeded();

    assertThat(ended.err()).contains("crashed");
    assertThat(app.run("export", "poison.wav", "--format", "json").json().get("windows"))
        .hasSize(2);
  }

  @Test
  void damagedCopiesEndWithAResultOrAReason() throws Exception {
    Film film = new Film("mpeg4", 30, frame -> Film.scene(frame / 15, frame));
    Film still = new Film("mjpeg", 1, frame -> Film.scene(1, 0));
    List<byte[]> originals = new ArrayList<>();
    Stream.of("mp4", "matroska", "mpegts", "avi")
        .forEach(muxer -> originals.add(film.bytes(muxer, "")));
    originals.add(still.bytes("image2pipe", ""));
    originals.add(Arrays.copyOf(Files.readAllBytes(TestFiles.sample()), 30_000));
    originals.add(Files.readAllBytes(sound("whole.wav", 1)));
    Random random = new Random(1);
    for (int copy = 0; copy < 100; copy++) {
      Files.write(
          media.resolve("copy-" + copy),
          Spoilt.copy(originals.get(copy % originals.size()), copy, random));
    }
    app.environment.put("REPRISE_JAVA_OPTIONS", "-Xmx256m");

    App.Ended ended = add();

    assertThat(states(ended)).hasSize(101).containsEntry("whole.wav", "completed");
    assertThat(ended.jsonLines())
        .allMatch(line -> line.has("error") || line.get("state").asText().equals("completed"));
    assertThat(ended.complaints())
        .allMatch(line -> line.startsWith("reprise: media/copy-"))
        .noneMatch(line -> line.contains("Exception"));
  }

  @Test
  void hiddenFilesSidecarsAndLoopsArePassedOver() throws Exception {
    List<String> wanted = List.of("Talk.WAV", "会議 #1/أغنية 🎙.wav", "-dash");
    for (String name : wanted) {
      sound(name, name.length());
    }
    for (String name :
        List.of(
            ".DS_Store",
            "._Talk.WAV",
            "Thumbs.db",
            "@eaDir/Talk.jpg",
            "Talk.en.srt",
            "Talk.WAV.json",
            "IMG_1.AAE",
            "all.m3u")) {
      Files.createDirectories(media.resolve(name).getParent());
      Files.writeString(media.resolve(name), "\0");
    }
    Files.createSymbolicLink(media.resolve("loop"), media);

    App.Ended ended = add().succeeded();

    assertThat(states(ended)).containsOnlyKeys(wanted);
    assertThat(ended.complaints()).singleElement().asString().contains("left out 4 sidecar files");
  }

  @Test
  void whatIsBeyondALimitOrNoPictureFails() throws Exception {
    try (RandomAccessFile sparse = new RandomAccessFile(sound("huge.wav", 1).toFile(), "rw")) {
      sparse.setLength(Limits.SOURCE_BYTES + 1);
    }
    byte[] png = new Film("png", 1, frame -> Film.scene(1, 0)).bytes("image2pipe", "");
    Files.write(media.resolve("half.png"), Arrays.copyOf(png, png.length / 2));

    App.Ended ended = add();

    assertThat(states(ended).values()).containsExactly("failed", "failed");
    assertThat(ended.err()).contains("larger than 500 GB", "the picture is damaged");
  }

  @Test
  void clipsThatShareBatchesGetWhatEachGetsAlone() throws Exception {
    float[] speech = TestAudio.decode(TestFiles.sample());
    App alone = new App(folder.resolve("alone"));
    for (int clip = 0; clip < 3; clip++) {
      float[] samples = Arrays.copyOfRange(speech, clip * 80_000, (clip + 1) * 80_000);
      Path file = TestAudio.writeWav(media.resolve(clip + ".wav"), samples);
      alone.run("add", file, "--only", "speech").succeeded();
    }
    app.environment.put("REPRISE_THREADS", "1");
    app.run("add", media, "--only", "speech").succeeded();

    assertThat(transcripts(app)).doesNotHaveDuplicates().hasSize(3).isEqualTo(transcripts(alone));
  }

  private List<JsonNode> transcripts(App library) throws Exception {
    return library.run("export", media, "--format", "json").succeeded().jsonLines().stream()
        .map(document -> document.get("transcript"))
        .toList();
  }
}
