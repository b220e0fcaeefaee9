package dev.reprise.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The published files of one generation of a model.
 *
 * @param commit where the hub has them, or null if they are in a folder of the user's
 */
record Revision(int version, @Nullable String commit, Map<String, Content> files) {
  static final int VERSION = 1;

  record Content(long size, String sha256) {
    static Content of(Path file) throws IOException {
      MessageDigest digest = Digests.sha256();
      try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
        return new Content(in.transferTo(OutputStream.nullOutputStream()), Digests.hex(digest));
      }
    }

    boolean isIn(Path file) throws IOException {
      return Files.isRegularFile(file) && Files.size(file) == size && equals(of(file));
    }
  }

  String generation() {
    StringBuilder listing = new StringBuilder();
    new TreeMap<>(files)
        .forEach(
            (name, content) ->
                listing.append(content.sha256()).append("  ").append(name).append('\n'));
    return Digests.of(listing.toString().getBytes(UTF_8)).substring(0, 32);
  }
}
