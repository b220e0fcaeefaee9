package dev.reprise.inference;

import dev.reprise.core.Digests;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.Revision.Content;
import dev.reprise.inference.graph.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A model in a folder of the user's, which is only ever read. */
final class ModelFolder {
  private ModelFolder() {}

  /** Digests are kept in {@code notes}, for as long as a file's size and change time stay. */
  static Revision revision(String model, Path folder, Path notes) {
    try {
      Map<String, Content> files = new HashMap<>();
      for (String name : Architectures.files(config(model, folder))) {
        files.put(name, content(existing(folder, name), notes));
      }
      return new Revision(Revision.VERSION, null, files);
    } catch (IOException e) {
      throw OutageException.ofDisk("read " + folder, e);
    }
  }

  static Config config(String model, Path folder) throws IOException {
    Optional<Config> implied = Architectures.implied(model);
    return implied.isPresent() ? implied.get() : Config.read(existing(folder, Config.FILE));
  }

  private static Path existing(Path folder, String name) {
    Path file = folder.resolve(name);
    if (!Files.isRegularFile(file)) {
      throw new RefusedException(
          "the model in %s has no %s. Add the file, or remove the folder to use the hub"
              .formatted(folder, name));
    }
    return file;
  }

  private static Content content(Path file, Path notes) throws IOException {
    String stamp =
        Digests.id(
            Revision.VERSION,
            file.toRealPath().toString(),
            Files.size(file),
            Files.getLastModifiedTime(file).toString());
    Path note = notes.resolve(stamp + ".json");
    Optional<Content> known = CacheFiles.readNote(note, Content.class);
    if (known.isPresent()) {
      return known.get();
    }
    Content content = Content.of(file);
    CacheFiles.writeNote(note, content);
    return content;
  }
}
