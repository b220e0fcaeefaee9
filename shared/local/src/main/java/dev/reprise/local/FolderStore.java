package dev.reprise.local;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.ObjectStore;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Objects as files. Each is synced under a temporary name, then renamed, and its folder synced. */
final class FolderStore implements ObjectStore {
  private static final int MAX_FOLDER_RACES = 5;

  private final Path root;
  private final Path scratch;

  FolderStore(Path root, Path scratch) {
    this.root = root;
    this.scratch = scratch;
  }

  @Override
  public Optional<byte[]> get(String key) {
    try {
      return Optional.of(Files.readAllBytes(root.resolve(key)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw OutageException.ofDisk("read from " + root, e);
    }
  }

  @Override
  public void putIfAbsent(String key, byte[] bytes) {
    Path temporary = scratch.resolve(UUID.randomUUID().toString());
    try {
      try {
        Files.write(temporary, bytes, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
        place(temporary, root.resolve(key));
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("write to " + root, e);
    }
  }

  private void place(Path temporary, Path file) throws IOException {
    for (int race = 1; ; race++) {
      try {
        Files.createDirectories(file.getParent());
        moveIfAbsent(temporary, file);
        Disk.syncWayTo(file, root);
        return;
      } catch (NoSuchFileException e) {
        // Another worker removed the folder while it was empty.
        if (race == MAX_FOLDER_RACES) {
          throw e;
        }
      }
    }
  }

  private static void moveIfAbsent(Path temporary, Path file) throws IOException {
    if (!Files.exists(file)) {
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public List<String> list(String prefix, @Nullable String after, int limit) {
    List<String> keys = new ArrayList<>();
    try {
      Files.walkFileTree(
          root.resolve(prefix),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              keys.add(root.relativize(file).toString());
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              return e instanceof NoSuchFileException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, e);
            }
          });
    } catch (IOException e) {
      throw OutageException.ofDisk("list " + root, e);
    }
    return keys.stream()
        .filter(key -> after == null || key.compareTo(after) > 0)
        .sorted()
        .limit(limit)
        .toList();
  }

  @Override
  public void delete(List<String> keys) {
    try {
      for (String key : keys) {
        deleteWithEmptyFolders(root.resolve(key));
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("delete from " + root, e);
    }
  }

  private void deleteWithEmptyFolders(Path file) throws IOException {
    try {
      for (Path path = file; path != null && !path.equals(root); path = path.getParent()) {
        Files.deleteIfExists(path);
      }
    } catch (DirectoryNotEmptyException inUse) {
      // The rest of the way up is in use too.
    }
  }
}
