package dev.reprise.inference.runtime;

import dev.reprise.core.Json;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * A folder that holds all that a runner needs, and can be copied anywhere. Its manifest gives the
 * size and CRC-32C of each file: quick enough to check in full at every start.
 */
public final class PreparedModel {
  /** Goes up whenever the same published files would be built into different ones. */
  public static final int BUILDER_VERSION = 3;

  private static final String MANIFEST = "manifest.json";

  private record Checksum(long size, long crc32c) {}

  private record Manifest(
      int builderVersion, String architecture, String generation, Map<String, Checksum> files) {}

  private final Path folder;
  private final Manifest manifest;

  private PreparedModel(Path folder, Manifest manifest) {
    this.folder = folder;
    this.manifest = manifest;
  }

  /**
   * Checks every byte of the folder.
   *
   * @throws DamageException if a file is missing or altered, or another builder version wrote it
   */
  public static PreparedModel open(Path folder) {
    return ifIntact(folder)
        .orElseThrow(
            () ->
                new DamageException(
                    "the model in %s is incomplete, altered or of another version. Prepare it again"
                        .formatted(folder)));
  }

  public static Optional<PreparedModel> ifIntact(Path folder) {
    try {
      Manifest manifest = Json.MAPPER.readValue(folder.resolve(MANIFEST).toFile(), Manifest.class);
      boolean intact =
          manifest.builderVersion() == BUILDER_VERSION
              && manifest.architecture() != null
              && manifest.files() != null
              && !manifest.files().isEmpty();
      for (String name : intact ? manifest.files().keySet() : Set.<String>of()) {
        intact &= checksum(folder.resolve(name)).equals(manifest.files().get(name));
      }
      return intact ? Optional.of(new PreparedModel(folder, manifest)) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Completes a freshly built folder by writing its manifest. */
  public static void seal(Path folder, String architecture, String generation) throws IOException {
    Map<String, Checksum> checksums = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        checksums.put(file.getFileName().toString(), checksum(file));
      }
    }
    Files.write(
        folder.resolve(MANIFEST),
        Json.bytes(new Manifest(BUILDER_VERSION, architecture, generation, checksums)));
  }

  private static Checksum checksum(Path file) throws IOException {
    CRC32C crc = new CRC32C();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        crc.update(buffer, 0, count);
      }
    }
    return new Checksum(Files.size(file), crc.getValue());
  }

  /** Has files only, and no folders. */
  public Path folder() {
    return folder;
  }

  public String generation() {
    return manifest.generation();
  }

  /** The model's {@code model_type}. */
  public String architecture() {
    return manifest.architecture();
  }

  /** Refuses a model whose {@code model_type} is not the one that a runner needs. */
  public void requireArchitecture(String... wanted) {
    if (!List.of(wanted).contains(architecture())) {
      throw new RefusedException(
          "this output needs a %s model, but was given a %s one. Choose another model"
              .formatted(String.join(" or ", wanted), architecture()));
    }
  }

  public byte[] read(String name) {
    try {
      return Files.readAllBytes(folder.resolve(name));
    } catch (IOException e) {
      throw OutageException.ofDisk("read " + folder.resolve(name), e);
    }
  }
}
