package dev.reprise.local;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.engine.Shift;
import dev.reprise.core.engine.Tuning;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.Observer;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.port.Ports;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;

/** The engine on one folder. There is nothing to start, and commands can share it. */
public final class LocalLibrary implements AutoCloseable {
  private static final Duration STALE_SCRATCH = Duration.ofDays(1);

  private final Path home;
  private final Liveness liveness;
  private final SqliteCatalog catalog;
  private final Downloads downloads;
  private final FolderUploads uploads;
  private final ThreadQueue queue = new ThreadQueue();
  private final int threads;
  private final Engine engine;

  /** What the library does not bring itself. */
  public record Equipment(
      Toolbox toolbox, MediaReader media, List<Outlet> outlets, Observer observer, int threads) {}

  public LocalLibrary(Path home, Equipment equipment) {
    this.home = home;
    threads = equipment.threads();
    Path store = home.resolve("store");
    Path scratch = home.resolve("scratch");
    try {
      if (!Files.isDirectory(store)) {
        create(home, store);
      }
      sweep(Files.createDirectories(scratch));
      liveness = new Liveness(home.resolve("commands.lock"));
      catalog = liveness.alone(() -> new SqliteCatalog(home.resolve("catalog.db")));
    } catch (IOException e) {
      throw OutageException.ofDisk("open the library " + home, e);
    }
    Copies copies = new Copies(home, scratch);
    downloads = new Downloads(home.resolve("downloads"), copies);
    uploads = new FolderUploads(home, copies);
    Ports ports =
        new Ports(
            new FolderStore(store, scratch),
            catalog,
            queue,
            new LocalSources(downloads),
            equipment.media(),
            equipment.outlets(),
            equipment.observer(),
            liveness::hasDied,
            InstantSource.system(),
            new SecureRandom());
    Tuning tuning =
        new Tuning(
            threads,
            Duration.ofMillis(100),
            Duration.ofMinutes(10),
            Duration.ofMillis(250),
            Duration.ofHours(1),
            null);
    engine = new Engine(ports, equipment.toolbox(), tuning);
  }

  /** Transcripts are as private as what they were made from, so a new library is its owner's. */
  private static void create(Path home, Path store) throws IOException {
    Path parent = Files.createDirectories(requireNonNull(home.getParent()));
    Files.createDirectories(
        home, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Files.createDirectories(store);
    Disk.sync(home);
    Disk.sync(parent);
  }

  /** Removes what killed commands left half written. */
  private static void sweep(Path scratch) throws IOException {
    long staleMs = System.currentTimeMillis() - STALE_SCRATCH.toMillis();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(scratch, "????????-????-????-????-????????????")) {
      for (Path file : files) {
        if (file.toFile().lastModified() < staleMs) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  /** Loads SQLite now, rather than when a library is first opened. */
  public static void preload() {
    SqliteCatalog.preload();
  }

  public Engine engine() {
    return engine;
  }

  public ThreadQueue queue() {
    return queue;
  }

  /** Old forms of rows stay in SQLite's log for as long as any command has the library open. */
  public void emptyLog() {
    catalog.emptyLog();
  }

  public FolderUploads uploads() {
    return uploads;
  }

  public Downloads downloads() {
    return downloads;
  }

  /** Begins to work the queue; {@code worked} hears of a document after each of its tasks. */
  public void startWorkers(Consumer<String> worked) {
    queue.start(
        (task, repeated) ->
            liveness.asWorker(name -> engine.work(task, repeated, Shift.unbounded(name))),
        threads,
        worked);
  }

  @Override
  public void close() {
    catalog.close();
    try {
      liveness.close();
    } catch (IOException e) {
      throw OutageException.ofDisk("close the library " + home, e);
    }
  }
}
