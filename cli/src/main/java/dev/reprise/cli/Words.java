package dev.reprise.cli;

import dev.reprise.core.Times;
import dev.reprise.core.engine.Status;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.state.Coverage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** How the commands put things, so that they all put them alike. */
final class Words {
  private static final int SHORT_ID_CHARS = 10;

  private Words() {}

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static String shortId(String id) {
    return id.substring(0, SHORT_ID_CHARS);
  }

  static String state(Status status) {
    List<String> flags = new ArrayList<>();
    if (status.degraded()) {
      flags.add("degraded");
    }
    if (status.stalled()) {
      flags.add("interrupted");
    }
    if (status.paused()) {
      flags.add("paused by the daily cap");
    }
    if (status.deleted()) {
      flags.add("source deleted");
    }
    if (status.unavailable() != null) {
      flags.add("source unavailable");
    }
    return of(status.state()) + (flags.isEmpty() ? "" : " (" + String.join(", ", flags) + ")");
  }

  static String counted(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  static String length(long durationNs) {
    return durationNs == 0 ? "-" : Times.clock(durationNs);
  }

  /** Such as "3 computed, 21 reused", without the counts that are zero. */
  static String counts(List<Map.Entry<String, Integer>> counts) {
    return counts.stream()
        .filter(count -> count.getValue() > 0)
        .map(count -> count.getValue() + " " + count.getKey().replace('_', ' '))
        .collect(Collectors.joining(", "));
  }

  /** The lines that describe one document. */
  static List<String> details(Status status) {
    List<String> lines = new ArrayList<>();
    lines.add(field("name", status.name()));
    lines.add(field("id", status.id()));
    lines.add(field("state", state(status)));
    if (status.type() != null) {
      lines.add(
          field(
              "source",
              of(status.type())
                  + (status.durationNs() == 0 ? "" : ", " + Times.clock(status.durationNs()))));
    }
    if (status.state().isBusy()) {
      status
          .stages()
          .forEach(
              stage ->
                  lines.add(
                      field(
                          of(stage.stage()),
                          of(stage.state())
                              + (stage.total() == 0
                                  ? ""
                                  : ", " + stage.done() + " of " + stage.total()))));
    }
    List<String> insights = new ArrayList<>();
    status
        .outputs()
        .forEach(
            (name, coverage) -> {
              if (!isInsight(name) || coverage.failed() > 0) {
                lines.add(field(name, coverage(coverage)));
              } else if (coverage.complete() > 0 && coverage.remarks().isEmpty()) {
                insights.add(name);
              }
            });
    if (!insights.isEmpty()) {
      lines.add(field("insights", String.join(", ", insights)));
    }
    status.pinned().forEach(revision -> lines.add(field("pinned", "revision " + revision)));
    if (status.earlierVersion()) {
      lines.add(field("note", "the published results are of an earlier version of the source"));
    }
    if (status.stalled()) {
      lines.add(field("note", "no worker is on it. Add it again to resume"));
    }
    status.notes().forEach(note -> lines.add(field("note", note)));
    status.errors().forEach(error -> lines.add(field("problem", error)));
    if (status.errorsCut()) {
      lines.add(field("problem", "and more, which are not listed"));
    }
    return lines;
  }

  /** Whether an output is one of the many with a single value, which are listed together. */
  static boolean isInsight(String output) {
    return Insight.ofKind(output).filter(Insight::readsWhole).isPresent();
  }

  private static String coverage(Coverage coverage) {
    List<Map.Entry<String, Integer>> counts = new ArrayList<>();
    counts.add(Map.entry("complete", coverage.complete()));
    counts.add(Map.entry("failed", coverage.failed()));
    coverage.remarks().forEach((remark, count) -> counts.add(Map.entry("with " + remark, count)));
    return coverage.complete() + coverage.failed() == 0
        ? "nothing to read in this source"
        : counts(counts);
  }

  private static String field(String label, String value) {
    return label + " ".repeat(Math.max(1, 10 - label.length())) + value;
  }
}
