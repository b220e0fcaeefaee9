package dev.reprise.functions;

import dev.reprise.aws.ModelShelf;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Model;
import dev.reprise.inference.runtime.PreparedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Models in {@code /tmp}, which outlives an invocation, and so would fill up. */
final class ModelCache {
  private static final long SPARE_BYTES = 32 << 20;

  private final ModelShelf shelf;
  private final Path folder;
  private final LongSupplier freeBytes;

  ModelCache(ModelShelf shelf, Path folder) {
    this(shelf, folder, folder.toFile()::getUsableSpace);
  }

  ModelCache(ModelShelf shelf, Path folder, LongSupplier freeBytes) {
    this.shelf = shelf;
    this.folder = folder;
    this.freeBytes = freeBytes;
  }

  synchronized PreparedModel prepare(Model model) {
    Path home = folder.resolve(model.generation());
    return PreparedModel.ifIntact(home).orElseGet(() -> download(model, home));
  }

  private PreparedModel download(Model model, Path home) {
    Map<String, Long> files = shelf.files(model);
    try {
      Files.createDirectories(home);
      empty(home);
      makeRoom(model, files.values().stream().mapToLong(size -> size).sum() + SPARE_BYTES);
    } catch (IOException e) {
      throw OutageException.ofDisk("make room in " + folder, e);
    }
    files.keySet().parallelStream()
        .forEach(file -> shelf.download(model, file, home.resolve(file)));
    // Not a DamageException: that would have the document's own results computed again.
    return PreparedModel.ifIntact(home)
        .orElseThrow(
            () ->
                new RefusedException(
                    "the stack's copy of %s is damaged. Run `reprise setup --stack NAME --force`"
                        .formatted(model.name())));
  }

  /** The oldest go first. A model that is loaded no longer needs its files. */
  private void makeRoom(Model model, long bytes) throws IOException {
    List<Path> others = list(folder);
    others.sort(Comparator.comparing(other -> other.toFile().lastModified()));
    for (Path other : others) {
      if (freeBytes.getAsLong() < bytes) {
        empty(other);
      }
    }
    if (freeBytes.getAsLong() < bytes) {
      throw new RefusedException(
          "%s needs %s MB of /tmp. Deploy with a larger ModelSpaceMb"
              .formatted(model.name(), bytes >> 20));
    }
  }

  private static void empty(Path home) throws IOException {
    for (Path file : list(home)) {
      Files.delete(file);
    }
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.collect(Collectors.toCollection(ArrayList::new));
    }
  }
}
