package dev.reprise.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.engine.Reader;
import dev.reprise.core.engine.Status;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.insight.Insights;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Coverage;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List a document's insights, print one as JSON, or compute one afresh.")
final class InsightsCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "DOC")
  String typed = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NAME",
      description = "Such as summary or entities.")
  @Nullable String name;

  @Option(names = "--force", description = "Compute that one afresh first.")
  boolean force;

  @Option(
      names = "--json",
      description = "Print one line of JSON, with all of them if none is named.")
  boolean json;

  private final Session session;

  InsightsCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (force && name == null) {
      throw new RefusedException(
          "--force takes one insight. Name it, as in `insights DOC summary --force`");
    }
    String id = session.finder().find(typed).id();
    if (force && !computedAfresh(id, requireNonNull(name))) {
      return Main.FAILED;
    }
    Insights insights = insights(id);
    Terminal terminal = session.terminal();
    if (name != null) {
      Insights.Report report = insights.get(name);
      if (report.value() == null) {
        throw new BadInputException(name + " is left out: " + report.absent());
      }
      if (json) {
        terminal.json(report.value());
      } else {
        report.value().toPrettyString().lines().forEach(terminal::line);
      }
    } else if (json) {
      terminal.json(insights.all());
    } else {
      insights
          .all()
          .forEach(
              (output, report) ->
                  terminal.line(
                      "%-17s %s"
                          .formatted(
                              output,
                              report.absent() == null ? "ready" : "left out: " + report.absent())));
    }
    return Main.OK;
  }

  private Insights insights(String id) {
    Reader reader = session.reader();
    return Insights.of(
        reader
            .document(id)
            .flatMap(reader::open)
            .orElseThrow(
                () ->
                    new BadInputException("it has nothing published. See `reprise status` on it")));
  }

  private boolean computedAfresh(String id, String insight) throws InterruptedException {
    String output = insights(id).outputName(insight);
    if (session.builtIns().toolbox().builtIns().containsKey(output)) {
      session.library().supply(new Request(null, List.of(output), null));
    }
    session.library().engine().operator().force(id, insight);
    if (Watch.quietly(session, List.of(id)) != Main.OK) {
      return false;
    }
    // The old value is still shown after a failure, and must not pass for a new one.
    Status status = session.reader().status(id).orElseThrow();
    Coverage coverage = status.outputs().get(output);
    boolean ended = status.stages().stream().allMatch(stage -> stage.state() == Status.Phase.DONE);
    List<String> errors = ended && coverage != null ? coverage.errors().lines() : status.errors();
    if (!errors.isEmpty()) {
      session
          .terminal()
          .error(SourceNames.shown(status.name()) + ": " + output + " " + errors.get(0));
    }
    return errors.isEmpty();
  }
}
