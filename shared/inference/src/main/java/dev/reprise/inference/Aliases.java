package dev.reprise.inference;

import dev.reprise.core.error.OutageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Notes of which revision each name stands for, where that is not the pinned one. */
record Aliases(Path folder) {
  private static final String SUFFIX = ".json";

  Path note(String name) {
    return folder.resolve(name + SUFFIX);
  }

  List<String> names() {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> notes = Files.walk(folder)) {
      return notes
          .map(note -> folder.relativize(note).toString())
          .filter(note -> note.endsWith(SUFFIX))
          .map(note -> note.substring(0, note.length() - SUFFIX.length()))
          .toList();
    } catch (IOException e) {
      throw OutageException.ofDisk("read " + folder, e);
    }
  }
}
