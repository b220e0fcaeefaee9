package dev.reprise.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.reprise.core.engine.Estimate;
import dev.reprise.core.engine.Operator;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Model;
import dev.reprise.core.recipe.Targets;
import dev.reprise.inference.ModelStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List, fetch, add or update models.")
final class ModelsCommand implements Callable<Integer> {
  private final Session session;
  private final ModelStore store;

  ModelsCommand(Session session) {
    this.session = session;
    store = session.models();
  }

  @Override
  public Integer call() {
    return list();
  }

  @Command(description = "Print each known model's generation.")
  int list() {
    Map<String, String> inUse = inUse();
    SortedSet<String> names = new TreeSet<>(inUse.keySet());
    if (session.isLocal()) {
      names.addAll(store.names());
    }
    for (String name : names) {
      String generation = requireNonNullElseGet(inUse.get(name), () -> store.generation(name));
      String state =
          !session.isLocal()
              ? ""
              : store.isPrepared(generation) ? "ready        " : "not fetched  ";
      session
          .terminal()
          .line(
              generation
                  + "  "
                  + state
                  + name
                  + (inUse.containsKey(name) ? "  (in the recipe)" : ""));
    }
    return Main.OK;
  }

  @Command(description = "Download and build models now, rather than when they are first needed.")
  int fetch(
      @Parameters(paramLabel = "NAME", description = "By default, those of the library's recipe.")
          @Nullable List<String> names) {
    for (String name : requireNonNullElseGet(names, () -> inUse().keySet())) {
      store.prepare(name, store.generation(name));
      session.terminal().line("ready  " + name);
    }
    return Main.OK;
  }

  @Command(description = "Check a model of your own, and make it known by a name.")
  int add(
      @Parameters(paramLabel = "FOLDER") Path folder,
      @Option(
              names = "--name",
              paramLabel = "PUBLISHER/NAME",
              description = "By default, local/ and the folder's name.")
          @Nullable String typed,
      @Mixin Consent consent)
      throws InterruptedException {
    if (!Files.isDirectory(folder)) {
      throw new RefusedException(
          folder + " is not a folder. Give the one that holds the model's config.json");
    }
    String name =
        requireNonNullElse(typed, "local/" + folder.toAbsolutePath().normalize().getFileName());
    return adopt(Map.of(name, store.take(name, folder)), consent);
  }

  @Command(description = "Move names on to the hub's latest generations, after an estimate.")
  int update(
      @Parameters(paramLabel = "NAME", description = "By default, those of the library's recipe.")
          @Nullable List<String> names,
      @Mixin Consent consent)
      throws InterruptedException {
    Map<String, String> latest = new TreeMap<>();
    requireNonNullElseGet(names, () -> inUse().keySet())
        .forEach(name -> latest.put(name, store.latest(name)));
    return adopt(latest, consent);
  }

  private int adopt(Map<String, String> generations, Consent consent) throws InterruptedException {
    generations.forEach((name, generation) -> session.terminal().line(generation + "  " + name));
    Operator operator = session.library().engine().operator();
    Estimate estimate = operator.estimate(null, generations);
    if (!consent.isGiven(session, estimate)) {
      return Main.OK;
    }
    generations.forEach(store::adopt);
    session
        .library()
        .provide(
            generations.entrySet().stream()
                .map(model -> new Model(model.getKey(), model.getValue()))
                .toList());
    operator.wakeAudit();
    return estimate.documents() == 0 ? Main.OK : AuditCommand.run(session, false);
  }

  private Map<String, String> inUse() {
    Targets targets = session.library().engine().targets();
    return targets.check(targets.libraryRecipe()).blueprint().generations();
  }
}
