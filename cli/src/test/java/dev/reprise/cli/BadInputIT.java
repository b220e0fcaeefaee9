package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.testing.TestFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bad input gets one line with the cause, and the other sources are still done. */
class BadInputIT {
  @TempDir Path folder;
  App app;

  @BeforeEach
  void startAfresh() throws IOException {
    app = new App(folder);
  }

  @Test
  void eachBadFileGetsItsLine() throws Exception {
    byte[] noise = new byte[50_000];
    new Random(1).nextBytes(noise);
    byte[] sample = Files.readAllBytes(TestFiles.sample());
    Files.write(folder.resolve("empty.wav"), new byte[0]);
    Files.write(folder.resolve("noise.bin"), noise);
    Files.write(folder.resolve("stub.ogg"), Arrays.copyOf(sample, 40));
    Files.write(folder.resolve("half.ogg"), Arrays.copyOf(sample, sample.length / 3));

    App.Ended ended =
        app.run(
            "add",
            "missing.mp3",
            "empty.wav",
            "noise.bin",
            "stub.ogg",
            "half.ogg",
            "--only",
            "speech",
            "--json");

    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.complaints())
        .hasSize(5)
        .allMatch(line -> line.matches("reprise: \\w+\\.\\w+: .*") && !line.contains("Exception"));
    assertThat(ended.err()).contains("no such file", "is empty");
    assertThat(ended.jsonLines())
        .map(line -> line.get("state").asText())
        .containsExactlyInAnyOrder("failed", "failed", "failed", "failed", "completed");
    assertThat(app.run("export", "half.ogg").out()).startsWith("Welcome to the island.");
    assertThat(app.run("export", "empty.wav").complaints())
        .singleElement()
        .asString()
        .contains("nothing published");
  }

  @Test
  void wrongUsageIsRefusedBeforeAnyWork() throws Exception {
    Files.writeString(
        folder.resolve("bad.yaml"),
        "outputs:\n  speech:\n    kind: transcribe\n    langauge: en\n");
    Map<List<Object>, String> causes =
        Map.of(
            List.of("add", TestFiles.sample(), "--recipe", "bad.yaml"),
            "line 4",
            List.of("add", TestFiles.sample(), "--recipe", "none.yaml"),
            "no such file",
            List.of("add", TestFiles.sample(), "--only", "speach"),
            "\"speech\"?",
            List.of("export", "x", "--format", "doc"),
            "--format",
            List.of("search", " "),
            "characters",
            List.of("search", "a", "--speeker", "Ann"),
            "Did you mean --speaker?",
            List.of("frobnicate"),
            "reprise --help");
    for (Map.Entry<List<Object>, String> wrong : causes.entrySet()) {
      App.Ended ended = app.run(wrong.getKey().toArray());

      assertThat(ended.status()).as(ended.err()).isEqualTo(2);
      assertThat(ended.complaints()).singleElement().asString().contains(wrong.getValue());
    }
    assertThat(app.run("status").succeeded().out()).isEmpty();
  }

  @Test
  void anUnreachableHubFailsOnlyWhatNeedsAModel() throws Exception {
    Files.writeString(folder.resolve("note.txt"), "No model is needed to find these words.");
    Files.copy(TestFiles.sample(), folder.resolve("copy.ogg"));
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      app.environment.put("HF_ENDPOINT", "http://127.0.0.1:" + closed.getLocalPort());
    }
    app.environment.put("REPRISE_MODELS", folder.resolve("models").toString());

    App.Ended ended =
        app.run("add", TestFiles.sample(), "copy.ogg", "note.txt", "--only", "speech");

    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.complaints()).hasSize(2).allMatch(line -> line.contains("cannot download"));
    assertThat(app.run("search", "words").succeeded().out()).contains("note.txt");

    app.environment.keySet().retainAll(Set.of("REPRISE_HOME"));
    app.run("add", TestFiles.sample(), "--only", "speech").succeeded();
  }

  @Test
  void aDiskThatTakesNoMoreKeepsWhatWasCommitted() throws Exception {
    Files.writeString(folder.resolve("note.txt"), "Words that were there before.");
    app.run("add", "note.txt", "--only", "speech").succeeded();
    // A limit on the size of files fails writes as a full disk does, and needs no privileges.
    app.shell = List.of("bash", "-c", "ulimit -f 150 && exec bash \"$@\"", "-");

    App.Ended ended = app.run("add", TestFiles.sample(), "--only", "speech");

    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.complaints()).singleElement().asString().contains("free space");
    app.shell = List.of("bash");
    app.run("verify").succeeded();
    app.run("add", TestFiles.sample(), "--only", "speech").succeeded();
    assertThat(app.run("search", "before").out()).contains("note.txt");
  }

  @Test
  void dimensionsThatTheModelDoesNotHaveAreRefusedByName() throws Exception {
    Path recipe =
        Files.writeString(
            folder.resolve("wide.yaml"), "outputs: {wide: {kind: embed, dimensions: 768}}");

    App.Ended ended = new App(folder).run("add", TestFiles.sample(), "--recipe", recipe);

    assertThat(ended.status()).isEqualTo(Main.WRONG_USAGE);
    assertThat(ended.complaints())
        .singleElement()
        .asString()
        .contains("wide", "dimensions", "gives 384");
  }
}
