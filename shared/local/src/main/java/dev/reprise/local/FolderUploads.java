package dev.reprise.local;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Uploads, as files in a folder of the library's. */
public final class FolderUploads implements Uploads {
  private final Path folder;
  private final Copies copies;

  FolderUploads(Path home, Copies copies) {
    // A purge deletes from here, so it must be no folder that a user might have.
    folder = home.resolve("reprise-" + FOLDER);
    this.copies = copies;
  }

  @Override
  public String sourceName(String upload) {
    Path file = folder.resolve(upload);
    if (Files.isDirectory(file)
        || Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
            .anyMatch(Files::isRegularFile)) {
      throw new RefusedException(
          "\"" + upload + "\" would be both a file and a folder. Choose another name");
    }
    return file.toString();
  }

  @Override
  public boolean store(String source, InputStream bytes, Request request, boolean replace)
      throws IOException {
    return copies.put(Path.of(source), file -> Files.copy(bytes, file), replace);
  }

  /** Does nothing unless the source is an upload. */
  public void delete(String source) {
    try {
      if (source.startsWith(folder + "/")) {
        Files.deleteIfExists(Path.of(source));
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("delete from " + folder, e);
    }
  }
}
