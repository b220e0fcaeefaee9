package dev.reprise.cli;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Request;
import dev.reprise.local.Downloads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Take in files, folders or URLs. Run it again to resume or mend.")
final class AddCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "PATH|FOLDER|URL")
  List<String> typed = List.of();

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "The outputs to compute, as YAML or JSON.")
  @Nullable Path recipe;

  @Option(
      names = "--with",
      split = ",",
      paramLabel = "NAME",
      description = "Add built-in outputs to the recipe's.")
  List<String> with = new ArrayList<>();

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Compute just these outputs, and what they read.")
  List<String> only = new ArrayList<>();

  @Option(names = "--json", description = "Print a line of JSON for each source.")
  boolean json;

  private final Session session;

  AddCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    Request request =
        new Request(
            recipe == null ? null : Recipe.read(recipe), with, only.isEmpty() ? null : only);
    Engine engine = session.library().engine();
    engine.targets().check(request);
    Report report = new Report(session, json);
    Watch watch = new Watch(session, report);
    for (String name : names(report)) {
      try {
        if (Downloads.isUrl(name)) {
          session
              .library()
              .downloads()
              .fetch(name, (done, total) -> session.downloads().show(name, done, total));
        }
        watch.add(engine.add(name, request));
      } catch (RepriseException e) {
        report.failed(name, Main.explain(e));
      }
    }
    watch.untilDone();
    return report.exitStatus();
  }

  private Set<String> names(Report report) {
    Set<String> names = new LinkedHashSet<>();
    for (String one : typed) {
      String folder = SourceNames.folder(one).orElse(null);
      if (folder == null) {
        names.add(SourceNames.of(one));
        continue;
      }
      List<String> below =
          SourceNames.below(
              folder,
              session.home(),
              (name, e) ->
                  report.failed(
                      name, "cannot be read: " + Reasons.of(e) + ". Check its permissions"));
      if (below.isEmpty()) {
        report.failed(folder, "the folder holds no files, or only hidden ones. Check its path");
      }
      names.addAll(below);
    }
    return names;
  }
}
