package dev.reprise.cli;

import java.nio.file.Path;
import java.util.Optional;

/** The script that started this process, and that starts another should it crash. */
final class StartScript {
  /** The exit status by which it learns that a decoder was stuck. */
  static final int STUCK = 75;

  private static final long POLL_MS = 10;

  private StartScript() {}

  /** Where a command's processes leave word for the next, if a script is waiting on this one. */
  static Optional<Path> journal() {
    return Optional.ofNullable(System.getProperty("reprise.journal")).map(Path::of);
  }

  static boolean hasRestarted() {
    return Boolean.getBoolean("reprise.resumed");
  }

  /** Users signal the script, and it cannot pass on a SIGKILL. */
  static void dieWithIt() {
    Long script = Long.getLong("reprise.script");
    if (script != null) {
      Thread watcher = new Thread(() -> haltWhenOrphaned(script), "start-script");
      watcher.setDaemon(true);
      watcher.start();
    }
  }

  private static void haltWhenOrphaned(long script) {
    try {
      // Unknown counts as alive: the look itself fails when the process runs out of files.
      while (ProcessHandle.current().parent().map(parent -> parent.pid() == script).orElse(true)) {
        Thread.sleep(POLL_MS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    journal().ifPresent(file -> file.toFile().delete());
    Runtime.getRuntime().halt(Main.FAILED);
  }
}
