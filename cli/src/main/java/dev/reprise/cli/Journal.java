package dev.reprise.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one command has computed and reported. It is also kept in a file, a line of JSON for each
 * event, so that the process that follows a crash repeats nothing and counts it all.
 */
final class Journal {
  private final @Nullable Path file;
  private final boolean resumed;
  private final Map<String, Boolean> failedEarlier = new HashMap<>();
  private final Map<String, Map<String, Integer>> computed = new HashMap<>();

  /** A commit, with its receipts by output, or else the report of a document's end. */
  private record Event(String document, @Nullable Map<String, Integer> computed, boolean failed) {}

  private Journal(@Nullable Path file, boolean resumed) {
    this.file = file;
    this.resumed = resumed;
  }

  static Journal ofThisCommand() {
    Journal journal = new Journal(StartScript.journal().orElse(null), StartScript.hasRestarted());
    if (journal.resumed) {
      journal.replay();
    }
    return journal;
  }

  private void replay() {
    try (Stream<String> lines = Files.lines(requireNonNull(file))) {
      lines
          .map(line -> Json.read(line, Event.class))
          .forEach(
              event -> {
                count(event);
                if (event.computed() == null) {
                  failedEarlier.put(event.document(), event.failed());
                }
              });
    } catch (IOException | UncheckedIOException e) {
      // The library holds the results. Without the rest of this, some are only reported again.
    }
  }

  /** Whether an earlier process of this command crashed. */
  boolean isResumed() {
    return resumed;
  }

  boolean endedEarlier(String name) {
    return resumed && failedEarlier.containsKey(Document.idOf(name));
  }

  boolean anyFailedEarlier() {
    return failedEarlier.containsValue(true);
  }

  /** The receipts of a document that has not ended, by output. */
  synchronized Map<String, Integer> computed(String document) {
    return Map.copyOf(computed.getOrDefault(document, Map.of()));
  }

  /** For a command that reports nothing, and runs for ever. */
  synchronized void forgetCounts() {
    computed.clear();
    if (file != null) {
      try {
        Files.write(file, new byte[0]);
      } catch (IOException e) {
        // It only goes on growing.
      }
    }
  }

  /** Tells the script that a change is made, and that an audit can finish what follows from it. */
  void beganAudit() {
    write(new Event("", Map.of(), false));
  }

  void committed(String document, Map<String, Integer> receipts) {
    write(new Event(document, receipts, false));
  }

  void ended(String name, boolean failed) {
    write(new Event(Document.idOf(name), null, failed));
  }

  private synchronized void write(Event event) {
    count(event);
    if (file != null) {
      try {
        Files.writeString(file, Json.text(event) + "\n", StandardOpenOption.APPEND);
      } catch (IOException e) {
        // It matters only after a crash, which is no reason to stop now.
      }
    }
  }

  private void count(Event event) {
    if (event.computed() == null) {
      computed.remove(event.document());
    } else {
      Map<String, Integer> counts =
          computed.computeIfAbsent(event.document(), unused -> new HashMap<>());
      event.computed().forEach((output, count) -> counts.merge(output, count, Integer::sum));
    }
  }
}
