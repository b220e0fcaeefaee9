package dev.reprise.cli;

import dev.reprise.core.engine.Reader;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.port.Models;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.inference.ModelStore;
import dev.reprise.outputs.BuiltIns;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the modules together for one command. The library is opened when it is first needed. */
final class Session implements AutoCloseable {
  /** Each thread holds a batch of windows in memory, some 300 MB with the default model. */
  private static final int MOST_DEFAULT_THREADS = 8;

  private final Map<String, String> environment;
  private final Terminal terminal;
  private final DownloadBars downloads;
  private final Path home;
  private final ModelStore models;
  private final BuiltIns builtIns;
  private final Journal journal = Journal.ofThisCommand();

  private @Nullable String stack;
  private @Nullable Library library;

  Session(Map<String, String> environment, Terminal terminal) {
    this.environment = environment;
    this.terminal = terminal;
    downloads = new DownloadBars(terminal);
    Path user = Path.of(variable("HOME").orElse(System.getProperty("user.home")));
    Path data = variable("XDG_DATA_HOME").map(Path::of).orElse(user.resolve(".local/share"));
    home =
        variable("REPRISE_HOME")
            .map(Path::of)
            .orElse(data.resolve("reprise"))
            .toAbsolutePath()
            .normalize();
    models = ModelStore.fromEnvironment(environment, downloads::show);
    builtIns =
        new BuiltIns(
            new StoredModels(models), model -> models.prepare(model.name(), model.generation()));
  }

  private record StoredModels(ModelStore store) implements Models {
    @Override
    public String generation(String name) {
      return store.generation(name);
    }

    @Override
    public boolean has(String name, String generation) {
      return store.has(name, generation);
    }
  }

  Terminal terminal() {
    return terminal;
  }

  Journal journal() {
    return journal;
  }

  DownloadBars downloads() {
    return downloads;
  }

  ModelStore models() {
    return models;
  }

  BuiltIns builtIns() {
    return builtIns;
  }

  void useStack(String name) {
    stack = name;
  }

  boolean isLocal() {
    return stack == null;
  }

  SearchIndex index() {
    return library().index();
  }

  Path home() {
    return home;
  }

  synchronized Library library() {
    if (library == null) {
      library =
          stack == null
              ? new HomeLibrary(this, threads())
              : StackLibrary.open(this, stack, environment);
    }
    return library;
  }

  Reader reader() {
    return library().engine().reader();
  }

  Finder finder() {
    return new Finder(library(), terminal, home);
  }

  int threads() {
    String typed = variable("REPRISE_THREADS").orElse(null);
    if (typed == null) {
      return Math.min(MOST_DEFAULT_THREADS, Runtime.getRuntime().availableProcessors());
    }
    if (!typed.matches("[1-9]\\d?")) {
      throw new RefusedException(
          "REPRISE_THREADS is \"" + typed + "\". Set it to a number from 1 to 99");
    }
    return Integer.parseInt(typed);
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  @Override
  public synchronized void close() {
    if (library != null) {
      library.close();
    }
  }
}
