package dev.reprise.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Take in files, folders or URLs. Run it again to resume or mend.")
final class AddCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH|FOLDER|URL",
      description = "On a stack: files and folders to upload, or keys.")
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

  @Option(
      names = "--audio-track",
      paramLabel = "N",
      description = "Listen to this audio track, counted from 1, not the file's default.")
  @Nullable Integer audioTrack;

  @Option(names = "--json", description = "Print a line of JSON for each source.")
  boolean json;

  @Option(
      names = "--replace",
      description = "On a stack, upload a file even though its key holds another.")
  boolean replace;

  private final Session session;

  AddCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    Request request =
        new Request(
            recipe == null ? null : Recipe.read(recipe),
            with,
            only.isEmpty() ? null : only,
            audioTrack);
    Library library = session.library();
    Engine engine = library.engine();
    engine.targets().check(request);
    library.supply(request);
    Report report = new Report(session, json);
    Watch watch = new Watch(session, report);
    Map<String, String> argumentBySource = new LinkedHashMap<>();
    for (String argument : typed) {
      sources(argument, report).forEach(source -> argumentBySource.putIfAbsent(source, argument));
    }
    argumentBySource.keySet().removeIf(session.journal()::endedEarlier);
    watch.addAll(
        argumentBySource.keySet(),
        source ->
            engine.add(
                library.bring(
                    requireNonNull(argumentBySource.get(source)), source, request, replace),
                request));
    watch.untilDone();
    return report.exitStatus();
  }

  private List<String> sources(String argument, Report report) {
    String folder = SourceNames.folder(argument).orElse(null);
    if (folder == null) {
      return List.of(SourceNames.of(argument));
    }
    List<String> below =
        SourceNames.below(
            folder,
            session.home(),
            (name, e) ->
                report.failed(
                    name, "cannot be read: " + Reasons.of(e) + ". Check its name and permissions"));
    if (below.isEmpty()) {
      report.failed(folder, "the folder holds no files, or only hidden ones. Check its path");
    }
    Set<String> sidecars = Sidecars.among(below);
    if (!sidecars.isEmpty() && !session.journal().isResumed()) {
      session
          .terminal()
          .error(
              "%s: left out %s, such as %s. Name one to add it"
                  .formatted(
                      argument,
                      Words.counted(sidecars.size(), "sidecar file"),
                      SourceNames.shown(sidecars.iterator().next())));
    }
    return below.stream().filter(name -> !sidecars.contains(name)).toList();
  }
}
