package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.testing.TestFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packaged program, run as a process on a library of its own. */
final class App {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  final Path folder;
  final Map<String, String> environment = new HashMap<>();
  List<String> shell = List.of("bash");

  /** A process that has been started. */
  record Running(Process process, Path out, Path err) {
    /** Kills the start script as a user would, and waits for Java to follow it. */
    void kill() throws InterruptedException {
      List<ProcessHandle> started = process.descendants().toList();
      process.destroyForcibly().waitFor();
      long giveUpNs = System.nanoTime() + PATIENCE.toNanos();
      // An orphan that has ended has no command, even if nothing has reaped it.
      while (started.stream().anyMatch(child -> child.info().command().isPresent())) {
        assertThat(System.nanoTime() - giveUpNs).as("Java ends with its script").isNegative();
        Thread.sleep(2);
      }
    }

    Ended await() throws IOException, InterruptedException {
      boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      process.destroyForcibly();
      assertThat(ended).as("ends in time").isTrue();
      return new Ended(process.exitValue(), Files.readString(out), Files.readString(err));
    }
  }

  /** All that a process left. */
  record Ended(int status, String out, String err) {
    Ended succeeded() {
      assertThat(status).as(err).isZero();
      return this;
    }

    JsonNode json() {
      return Json.read(out, JsonNode.class);
    }

    List<JsonNode> jsonLines() {
      return out.lines().map(line -> Json.read(line, JsonNode.class)).toList();
    }

    /** Standard error without its lines of progress. */
    List<String> complaints() {
      return err.lines().filter(line -> !line.matches("\\d+%.*|downloading .*")).toList();
    }
  }

  App(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder).toRealPath();
    environment.put("REPRISE_HOME", home().toString());
  }

  Path home() {
    return folder.resolve("library");
  }

  Running start(Object... arguments) throws IOException {
    List<String> command = new ArrayList<>(shell);
    command.add(TestFiles.projectRoot().resolve("cli/target/app/reprise").toString());
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    Path out = Files.createTempFile(folder, ".out", "");
    Path err = Files.createTempFile(folder, ".err", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    return new Running(process, out, err);
  }

  Ended run(Object... arguments) throws IOException, InterruptedException {
    return start(arguments).await();
  }

  /** The stored objects whose keys hold some text. A running command may delete any of them. */
  List<Path> stored(String part) throws IOException {
    try (Stream<Path> files = Files.walk(home().resolve("store"))) {
      return files
          .filter(file -> file.toString().contains(part) && Files.isRegularFile(file))
          .sorted()
          .toList();
    } catch (NoSuchFileException | UncheckedIOException changedMeanwhile) {
      return List.of();
    }
  }
}
