package dev.reprise.inference;

import dev.reprise.core.Json;
import dev.reprise.core.error.OutageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** File operations that leave the cache usable wherever a process dies. */
final class CacheFiles {
  /** A process may hold a file lock only once, so its threads take turns here first. */
  private static final Map<Path, Object> TURNS = new ConcurrentHashMap<>();

  private CacheFiles() {}

  interface Work<T> {
    T run() throws IOException;
  }

  /** Runs while no other thread or process does. The system frees the lock of a dead process. */
  static <T> T locked(Path folder, Work<T> work) throws IOException {
    Path lock = Files.createDirectories(folder).toRealPath().resolve("lock");
    synchronized (TURNS.computeIfAbsent(lock, unused -> new Object())) {
      try (FileChannel channel =
          FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.lock();
        return work.run();
      }
    }
  }

  /** A note that is missing or damaged is simply not there: all can be made again. */
  static <T> Optional<T> readNote(Path file, Class<T> type) {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(file.toFile(), type));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static void writeNote(Path file, Object value) {
    Path partial = file.resolveSibling(UUID.randomUUID() + ".partial");
    try {
      Files.createDirectories(partial.getParent());
      Files.write(partial, Json.bytes(value));
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw OutageException.ofDisk("write " + file, e);
    }
  }

  static Path copy(Path from, Set<String> files, Path to) throws IOException {
    for (String file : files) {
      Files.createDirectories(to.resolve(file).getParent());
      Files.copy(from.resolve(file), to.resolve(file), StandardCopyOption.REPLACE_EXISTING);
    }
    return to;
  }

  static void deleteTree(Path root) throws IOException {
    if (!Files.exists(root)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
