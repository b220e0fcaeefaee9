package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.testing.TestFiles;
import dev.reprise.media.testing.TestAudio;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills the real process, damages what it stored, and runs it again. */
class ResumeIT {
  /** Each of two lanes then has several groups of pages, so a kill leaves work undone. */
  private static final int LOOPS = 24;

  private static final int SIGKILLED = 128 + 9;
  private static final String FETCHED = "/00-00-checkpoint";
  private static final String SPEECH = "/02-";
  private static final String MEANING = "/03-";
  private static final String PART = "/part-";

  @TempDir static Path shared;
  static Path recording;
  static Path recipe;
  static JsonNode undisturbed;

  @TempDir Path folder;
  App app;

  @BeforeAll
  static void runUndisturbed() throws Exception {
    float[] sample = TestAudio.decode(TestFiles.sample());
    FloatBuffer looped = FloatBuffer.allocate(LOOPS * sample.length);
    IntStream.range(0, LOOPS).forEach(loop -> looped.put(sample));
    recording = TestAudio.writeWav(shared.resolve("looped.wav"), looped.array());
    recipe =
        Files.writeString(
            shared.resolve("tiny.yaml"),
            "outputs: {speech: {kind: transcribe, model: openai/whisper-tiny}, meaning: {kind: embed, from: speech}}");
    App app = new App(shared);
    app.environment.put("REPRISE_THREADS", "3");
    app.run("add", recording, "--recipe", recipe).succeeded();
    undisturbed = export(app);
    assertThat(undisturbed.at("/transcript/words").size()).isGreaterThan(LOOPS * 150);
  }

  @BeforeEach
  void startAfresh() throws IOException {
    app = new App(folder);
    app.environment.put("REPRISE_THREADS", "2");
  }

  private static JsonNode export(App app) throws Exception {
    return app.run("export", recording, "--format", "json").succeeded().json();
  }

  private App.Running add() throws IOException {
    return app.start("add", recording, "--recipe", recipe, "--json");
  }

  private JsonNode status() throws Exception {
    return app.run("status", recording, "--json").succeeded().json();
  }

  private boolean hasStored(String part) throws IOException {
    return !app.stored(part).isEmpty();
  }

  /** A checkpoint is stored before it is committed, so the store alone cannot tell. */
  private boolean twoLanesHaveCommittedSpeech() throws Exception {
    return app.stored(SPEECH).size() >= 2
        && status().at("/stages/2/lanes").findValues("done").stream()
                .filter(done -> done.asInt() > 0)
                .count()
            >= 2;
  }

  private static void await(App.Running running, Callable<Boolean> point) throws Exception {
    while (!point.call()) {
      assertThat(running.process().isAlive()).as("runs until it is killed").isTrue();
      Thread.sleep(2);
    }
  }

  /** Kills an add at some point, or soon after, and says how much speech is committed. */
  private int killWhen(Callable<Boolean> point) throws Exception {
    App.Running running = add();
    await(running, point);
    running.kill();
    assertThat(running.await().status()).isEqualTo(SIGKILLED);
    return status().at("/counts/accepted/transcribe").asInt();
  }

  private void assertEqualsUndisturbed() throws Exception {
    JsonNode resumed = export(app);
    for (String part : List.of("windows", "transcript", "outputs")) {
      assertThat(resumed.get(part)).as(part).isEqualTo(undisturbed.get(part));
    }
    app.run("verify").succeeded();
  }

  /** The lease lasts ten minutes, which is longer than {@link App} waits for a process. */
  @Test
  void killedInEveryStageItEndsAsIfUndisturbed() throws Exception {
    int windows = undisturbed.get("windows").size();
    assertThat(killWhen(() -> hasStored(FETCHED))).isZero();
    assertThat(killWhen(() -> hasStored("/01-"))).isZero();
    int committed = killWhen(this::twoLanesHaveCommittedSpeech);
    assertThat(committed).isBetween(1, windows - 1);
    int stored = app.stored(SPEECH).size();
    assertThat(killWhen(() -> app.stored(SPEECH).size() > stored))
        .isGreaterThanOrEqualTo(committed);
    // The rest takes a moment only. While the index is locked, an add cannot end before its kill.
    Path index = Files.createDirectories(app.home().resolve("index/format-1"));
    try (FileChannel writers =
        FileChannel.open(
            index.resolve("writers.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      writers.lock();
      assertThat(killWhen(() -> hasStored(MEANING) || hasStored(PART))).isEqualTo(windows);
      assertThat(killWhen(() -> hasStored(PART))).isEqualTo(windows);
    }

    JsonNode line = add().await().succeeded().json();

    assertThat(line.at("/outputs/speech/computed").asInt(-1)).isZero();
    JsonNode counts = status().get("counts");
    assertThat(counts.at("/accepted/transcribe").asInt()).isEqualTo(windows);
    assertThat(counts.at("/accepted/embed").asInt())
        .isEqualTo(undisturbed.at("/outputs/meaning/results").size());
    assertThat(counts.get("interruptions").asInt()).isPositive();
    assertEqualsUndisturbed();
    assertThat(app.run("search", "goats").out()).contains("looped.wav");
  }

  @Test
  void aResumeComputesJustWhatWasNotCommitted() throws Exception {
    int committed = killWhen(this::twoLanesHaveCommittedSpeech);

    JsonNode speech = add().await().succeeded().json().at("/outputs/speech");

    assertThat(speech.get("reused").asInt()).isEqualTo(committed).isPositive();
    assertThat(speech.get("computed").asInt())
        .isEqualTo(undisturbed.get("windows").size() - committed)
        .isPositive();
    assertEqualsUndisturbed();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void verifyNamesADamagedCheckpointAndAddMendsIt(boolean deleted) throws Exception {
    int committed = killWhen(this::twoLanesHaveCommittedSpeech);
    Path checkpoint =
        app.stored(SPEECH).stream()
            .min(Comparator.comparingLong(file -> file.toFile().lastModified()))
            .orElseThrow();
    byte[] bytes = Files.readAllBytes(checkpoint);
    bytes[bytes.length / 2] ^= 1;
    Files.write(checkpoint, bytes);
    if (deleted) {
      Files.delete(checkpoint);
    }

    App.Ended verified = app.run("verify");
    assertThat(verified.status()).isEqualTo(1);
    assertThat(verified.out().lines())
        .singleElement()
        .asString()
        .contains(
            "looped.wav", checkpoint.getFileName().toString(), deleted ? "missing" : "altered");

    assertThat(add().await().succeeded().json().at("/outputs/speech/reused").asInt())
        .isBetween(1, committed - 1);
    assertEqualsUndisturbed();
    assertThat(app.run("status", recording).out()).contains(checkpoint.getFileName().toString());
  }

  @Test
  void twoCommandsShareTheWorkAndOneOutlivesTheOther() throws Exception {
    App.Running one = add();
    App.Running other = add();
    await(one, () -> app.stored(SPEECH).size() >= 2);
    one.kill();

    assertThat(other.await().succeeded().json().get("state").asText()).isEqualTo("completed");
    assertThat(status().at("/counts/accepted/transcribe").asInt())
        .isEqualTo(undisturbed.get("windows").size());
    assertEqualsUndisturbed();
  }
}
