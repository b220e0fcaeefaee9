package dev.reprise.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Puts the library's own copies of sources in place: whole, or not at all. */
final class Copies {
  private final Path home;
  private final Path scratch;

  /** Writes a new file. */
  interface Filler {
    void fill(Path file) throws IOException;
  }

  Copies(Path home, Path scratch) {
    this.home = home;
    this.scratch = scratch;
  }

  /**
   * A copy that has the same bytes is left as it is, so that nothing is redone.
   *
   * @return false if it has others, and {@code replace} is not set
   */
  boolean put(Path copy, Filler filler, boolean replace) throws IOException {
    Path temporary = scratch.resolve(UUID.randomUUID().toString());
    try {
      filler.fill(temporary);
      Disk.sync(temporary);
      return move(temporary, copy, replace);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private synchronized boolean move(Path temporary, Path copy, boolean replace) throws IOException {
    boolean taken = Files.exists(copy);
    if (taken && Files.mismatch(copy, temporary) < 0) {
      return true;
    }
    if (taken && !replace) {
      return false;
    }
    Files.createDirectories(requireNonNull(copy.getParent()));
    Files.move(temporary, copy, StandardCopyOption.ATOMIC_MOVE);
    Disk.syncWayTo(copy, home);
    return true;
  }
}
