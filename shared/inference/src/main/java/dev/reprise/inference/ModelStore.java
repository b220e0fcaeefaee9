package dev.reprise.inference;

import dev.reprise.core.Json;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.Revision.Content;
import dev.reprise.inference.runtime.PreparedModel;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds models by name, downloads them and builds their graphs, each once. Threads and processes
 * may share a cache. A hub or disk that fails gives an {@link OutageException}, and a model that
 * cannot be used a {@link RefusedException}.
 */
public final class ModelStore {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,95}/\\w[\\w.-]{0,95}");
  private static final Pattern GENERATION = Pattern.compile("[0-9a-f]{32}");
  private static final Duration STALL_TIMEOUT = Duration.ofSeconds(30);

  private final Path cache;
  private final Aliases aliases;
  private final @Nullable Path modelPath;
  private final Hub hub;
  private final DownloadListener listener;

  ModelStore(Path cache, @Nullable Path modelPath, Hub hub, DownloadListener listener) {
    this.cache = cache;
    aliases = new Aliases(cache.resolve("aliases"));
    this.modelPath = modelPath;
    this.hub = hub;
    this.listener = listener;
  }

  /** Touches neither the disk nor the network. */
  public static ModelStore fromEnvironment(Map<String, String> env, DownloadListener listener) {
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(env.get(name)).map(String::strip).filter(v -> !v.isEmpty());
    Path home = Path.of(variable.apply("HOME").orElse(System.getProperty("user.home")));
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    Path userCache =
        variable
            .apply("XDG_CACHE_HOME")
            .map(Path::of)
            .orElse(home.resolve(mac ? "Library/Caches" : ".cache"));
    return new ModelStore(
        variable.apply("REPRISE_MODELS").map(Path::of).orElse(userCache.resolve("reprise/models")),
        variable.apply("REPRISE_MODEL_PATH").map(Path::of).orElse(null),
        new Hub(
            variable.apply("HF_ENDPOINT").orElse("https://huggingface.co"),
            variable.apply("HF_TOKEN").orElse(null),
            STALL_TIMEOUT),
        listener);
  }

  /**
   * The digest of the files that a name now stands for. It asks the hub only the first time that it
   * sees a name that is neither pinned nor in the user's folder.
   */
  public String generation(String name) {
    return known(name).orElseGet(() -> resolve(name)).generation();
  }

  /** Whether {@link #prepare} knows where to find this generation. Uses no network. */
  public boolean has(String name, String generation) {
    return GENERATION.matcher(generation).matches()
        && (find(name, generation).isPresent()
            || PreparedModel.ifIntact(prepared(generation)).isPresent());
  }

  /** The model ready to run. Whatever is missing or damaged is downloaded or built first. */
  public PreparedModel prepare(String name, String generation) {
    if (!GENERATION.matcher(generation).matches()) {
      throw unavailable(name, generation);
    }
    return PreparedModel.ifIntact(prepared(generation))
        .orElseGet(() -> buildOnce(name, generation));
  }

  /** The pinned models, and those that have been looked up or added. */
  public SortedSet<String> names() {
    SortedSet<String> names = new TreeSet<>(Pins.names());
    names.addAll(aliases.names());
    return names;
  }

  /** Whether a generation has been built here. */
  public boolean isPrepared(String generation) {
    return Files.isDirectory(prepared(generation));
  }

  /** The hub's latest generation, which a name stands for only after {@link #adopt}. */
  public String latest(String name) {
    if (known(name).filter(revision -> revision.commit() == null).isPresent()) {
      return generation(name);
    }
    Revision revision = hub.resolve(name);
    CacheFiles.writeNote(revisionNote(revision.generation()), revision);
    return revision.generation();
  }

  /** Copies and builds a user's own model, and gives its generation. See {@link #adopt}. */
  public String take(String name, Path folder) {
    checkName(name);
    Revision revision = ModelFolder.revision(name, folder, cache.resolve("digests"));
    String generation = revision.generation();
    if (find(name, generation)
        .filter(found -> found.commit() == null || isPrepared(generation))
        .isEmpty()) {
      try {
        CacheFiles.locked(
            home(generation),
            () -> CacheFiles.copy(folder, revision.files().keySet(), published(generation)));
      } catch (IOException e) {
        throw OutageException.ofDisk("copy %s to %s".formatted(folder, cache), e);
      }
      CacheFiles.writeNote(revisionNote(generation), revision);
    }
    prepare(name, generation);
    return generation;
  }

  /** Makes a name stand for a generation that {@link #latest} or {@link #take} gave. */
  public void adopt(String name, String generation) {
    if (folder(name).isPresent() && !generation(name).equals(generation)) {
      throw new RefusedException(
          name
              + " is in REPRISE_MODEL_PATH, which comes first. Change it there, or use another name");
    }
    CacheFiles.writeNote(
        aliases.note(name),
        find(name, generation).orElseThrow(() -> unavailable(name, generation)));
  }

  private PreparedModel buildOnce(String name, String generation) {
    Revision revision =
        find(name, generation)
            .or(() -> known(name).or(() -> Optional.of(resolve(name))))
            .filter(found -> found.generation().equals(generation))
            .orElseThrow(() -> unavailable(name, generation));
    try {
      return CacheFiles.locked(
          home(generation),
          () -> {
            Optional<PreparedModel> meanwhile = PreparedModel.ifIntact(prepared(generation));
            return meanwhile.isPresent() ? meanwhile.get() : build(name, revision);
          });
    } catch (IOException e) {
      throw OutageException.ofDisk("prepare %s in %s".formatted(name, cache), e);
    }
  }

  private PreparedModel build(String name, Revision revision) throws IOException {
    String generation = revision.generation();
    Path partial = home(generation).resolve("partial");
    CacheFiles.deleteTree(partial);
    try {
      Path source =
          revision.commit() == null
              ? ownFiles(name, generation)
              : download(name, revision, partial);
      Architectures.build(name, source, generation, Files.createDirectory(partial));
      CacheFiles.deleteTree(prepared(generation));
      Files.move(partial, prepared(generation), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      CacheFiles.deleteTree(partial);
    }
    return PreparedModel.open(prepared(generation));
  }

  /** The copy that was kept when the model was added, or else the user's folder. */
  private Path ownFiles(String name, String generation) {
    return Files.exists(revisionNote(generation))
        ? published(generation)
        : folder(name).orElseThrow(() -> unavailable(name, generation));
  }

  private Path download(String name, Revision revision, Path partial) throws IOException {
    Path folder = published(revision.generation());
    Map<String, Content> missing = new TreeMap<>();
    for (Map.Entry<String, Content> file : revision.files().entrySet()) {
      if (!file.getValue().isIn(folder.resolve(file.getKey()))) {
        missing.put(file.getKey(), file.getValue());
      }
    }
    long totalBytes = missing.values().stream().mapToLong(Content::size).sum();
    AtomicLong doneBytes = new AtomicLong();
    LongConsumer progress =
        bytes -> listener.progress(name, doneBytes.addAndGet(bytes), totalBytes);
    for (String file : missing.keySet()) {
      try (OutputStream out = Files.newOutputStream(partial)) {
        hub.download(name, revision, file, out, progress);
      }
      Files.createDirectories(folder.resolve(file).getParent());
      Files.move(partial, folder.resolve(file), StandardCopyOption.ATOMIC_MOVE);
    }
    CacheFiles.writeNote(revisionNote(revision.generation()), revision);
    return folder;
  }

  /** The name's current revision if it is the one wanted, or else one downloaded earlier. */
  private Optional<Revision> find(String name, String generation) {
    Predicate<Revision> wanted = revision -> revision.generation().equals(generation);
    return known(name).filter(wanted).or(() -> noted(revisionNote(generation)).filter(wanted));
  }

  private static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new RefusedException(
          "%s is not a model's name. Write publisher/name, as in openai/whisper-base"
              .formatted(Json.text(name)));
    }
  }

  private Optional<Revision> known(String name) {
    checkName(name);
    return folder(name)
        .map(folder -> ModelFolder.revision(name, folder, cache.resolve("digests")))
        .or(() -> noted(aliases.note(name)))
        .or(() -> Pins.of(name));
  }

  private Revision resolve(String name) {
    Revision revision = hub.resolve(name);
    CacheFiles.writeNote(aliases.note(name), revision);
    return revision;
  }

  private static Optional<Revision> noted(Path note) {
    return CacheFiles.readNote(note, Revision.class)
        .filter(revision -> revision.version() == Revision.VERSION && revision.files() != null);
  }

  private Optional<Path> folder(String name) {
    return Optional.ofNullable(modelPath)
        .map(root -> root.resolve(name))
        .filter(Files::isDirectory);
  }

  private Path home(String generation) {
    return cache.resolve("generations").resolve(generation);
  }

  private Path published(String generation) {
    return home(generation).resolve("published");
  }

  private Path revisionNote(String generation) {
    return home(generation).resolve("revision.json");
  }

  private Path prepared(String generation) {
    return home(generation).resolve("prepared-" + PreparedModel.BUILDER_VERSION);
  }

  private static RefusedException unavailable(String name, String generation) {
    return new RefusedException(
        "generation %s of %s is not to be had. Use the current one, or put its files under REPRISE_MODEL_PATH"
            .formatted(generation, name));
  }
}
