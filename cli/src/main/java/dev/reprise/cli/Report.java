package dev.reprise.cli;

import dev.reprise.core.State;
import dev.reprise.core.engine.Status;
import dev.reprise.core.state.Document;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says how each source of a command ended, and remembers whether any failed. */
final class Report {
  /**
   * Held from a source's first line until the journal has its end. A crash in between repeats those
   * lines, so a test that crashes on purpose takes it first.
   */
  static final Object TELLING = new Object();

  private final Session session;
  private final Terminal terminal;
  private final boolean json;
  private boolean anyFailed;

  private record Counts(int computed, int reused, int failed) {
    Counts plus(Counts other) {
      return new Counts(computed + other.computed, reused + other.reused, failed + other.failed);
    }
  }

  private record Line(
      String id,
      String name,
      State state,
      long durationNs,
      Map<String, Counts> outputs,
      @Nullable String error) {}

  Report(Session session, boolean json) {
    this.session = session;
    this.json = json;
    terminal = session.terminal();
    anyFailed = session.journal().anyFailedEarlier();
  }

  /** A source for which there is nothing new to show. */
  void failed(String name, String cause) {
    if (session.journal().endedEarlier(name)) {
      return;
    }
    anyFailed = true;
    synchronized (TELLING) {
      terminal.error(SourceNames.shown(name) + ": " + cause);
      if (json) {
        terminal.json(new Line(Document.idOf(name), name, State.FAILED, 0, Map.of(), cause));
      }
      session.journal().ended(name, /* failed= */ true);
    }
  }

  void ended(Status status) {
    String error =
        status.errors().stream().findFirst().orElse("it was discarded meanwhile. Add it again");
    if (status.state() == State.DISCARDED
        || status.stages().stream().anyMatch(stage -> stage.state() != Status.Phase.DONE)) {
      failed(status.name(), error);
      return;
    }
    Map<String, Counts> outputs = new LinkedHashMap<>();
    status
        .outputs()
        .forEach(
            (name, coverage) -> {
              int computed =
                  Math.min(
                      coverage.complete(),
                      session.library().computed(status.id()).getOrDefault(name, 0));
              outputs.put(
                  name, new Counts(computed, coverage.complete() - computed, coverage.failed()));
            });
    anyFailed |= status.state() == State.FAILED;
    synchronized (TELLING) {
      tell(status, outputs, error);
      session.journal().ended(status.name(), status.state() == State.FAILED);
    }
  }

  private void tell(Status status, Map<String, Counts> outputs, String error) {
    String name = SourceNames.shown(status.name());
    boolean hasGaps = status.state() == State.FAILED || status.degraded();
    if (hasGaps) {
      terminal.error(name + ": " + error + " (the rest is published; `reprise retry` tries again)");
    }
    status.notes().forEach(note -> terminal.error(name + ": " + note));
    if (json) {
      terminal.json(
          new Line(
              status.id(),
              status.name(),
              status.state(),
              status.durationNs(),
              outputs,
              hasGaps ? error : null));
    } else {
      terminal.line(
          Words.state(status)
              + "  "
              + name
              + "  "
              + Words.length(status.durationNs())
              + summary(outputs));
    }
  }

  private static String summary(Map<String, Counts> outputs) {
    Map<String, Counts> grouped = new LinkedHashMap<>();
    outputs.forEach(
        (name, counts) ->
            grouped.merge(Words.isInsight(name) ? "insights" : name, counts, Counts::plus));
    StringBuilder summary = new StringBuilder();
    grouped.forEach(
        (name, counts) -> {
          String parts =
              Words.counts(
                  List.of(
                      Map.entry("computed", counts.computed()),
                      Map.entry("reused", counts.reused()),
                      Map.entry("failed", counts.failed())));
          summary.append(parts.isEmpty() ? "" : "  " + name + ": " + parts);
        });
    return summary.toString();
  }

  int exitStatus() {
    return anyFailed ? Main.FAILED : Main.OK;
  }
}
