package dev.reprise.local;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** What it takes to survive a loss of power. */
final class Disk {
  private Disk() {}

  /** Makes a file's bytes, or a folder's entries, durable. */
  static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  /** Makes a file's place durable. Any folder on the way may be new, in this process or another. */
  static void syncWayTo(Path file, Path root) throws IOException {
    for (Path folder = file.getParent();
        folder != null && folder.startsWith(root);
        folder = folder.getParent()) {
      sync(folder);
    }
  }
}
