package dev.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.aws.Stack;
import dev.reprise.core.Times;
import dev.reprise.core.engine.Estimate;
import dev.reprise.core.error.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.Option;

/** Shows what a change would cost, and asks before it is made. */
final class Consent {
  /** Lambda's x86 price for the 1,769 MB that come with one core, in us-east-1. */
  private static final double DOLLARS_A_CORE_SECOND = 0.0000166667 * 1769 / 1024;

  @Option(names = "--dry-run", description = "Show the estimate, and change nothing.")
  boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Go ahead without asking.")
  boolean yes;

  /** Whether to go ahead with a change of recipe or model. */
  boolean isGiven(Session session, Estimate estimate) {
    Terminal terminal = session.terminal();
    estimate.unreadable().lines().forEach(terminal::error);
    estimate
        .outputs()
        .forEach(
            (name, work) ->
                terminal.line(
                    name
                        + ": "
                        + Words.counted(work.windows(), "window")
                        + " in "
                        + Words.counted(work.documents(), "document")));
    estimate
        .dropped()
        .forEach(
            (name, documents) ->
                terminal.line(name + ": dropped from " + Words.counted(documents, "document")));
    if (estimate.outputs().isEmpty() && !estimate.dropped().isEmpty()) {
      return ask(terminal);
    }
    if (estimate.outputs().isEmpty()) {
      terminal.line(
          "Nothing would be computed; "
              + Words.counted(estimate.documents(), "document")
              + " would be published again.");
      return !dryRun;
    }
    return isGiven(session, estimate.time());
  }

  /** Whether to go ahead with about this much work for one core. */
  boolean isGiven(Session session, Duration work) {
    Terminal terminal = session.terminal();
    int workers = session.isLocal() ? session.threads() : Stack.BACKGROUND_WORKERS;
    double dollars = work.toMillis() / 1000.0 * DOLLARS_A_CORE_SECOND;
    terminal.line(
        "That is about %s of work %s, and %s of Lambda time%s."
            .formatted(
                Times.clock(Math.max(Times.SECOND_NS, work.dividedBy(workers).toNanos())),
                session.isLocal()
                    ? "on this machine"
                    : "for "
                        + workers
                        + " invocations at once, unless the daily cap spreads it out",
                dollars < 0.01 ? "under $0.01" : String.format(Locale.ROOT, "$%.2f", dollars),
                session.isLocal() ? " if it were on a stack" : ""));
    return ask(terminal);
  }

  private boolean ask(Terminal terminal) {
    if (dryRun || yes) {
      return !dryRun;
    }
    terminal.note("Go ahead? [y/N]");
    if (!answer().strip().toLowerCase(Locale.ROOT).matches("y|yes")) {
      throw new BadInputException("nothing was changed. Answer yes, or give --yes");
    }
    return true;
  }

  private static String answer() {
    try {
      return requireNonNullElse(
          new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
    } catch (IOException noInput) {
      return "";
    }
  }
}
