package dev.reprise.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.inference.Revision.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The models whose commit and digests come with Reprise. */
final class Pins {
  private static final Map<String, Revision> REVISIONS = load();

  private Pins() {}

  static Optional<Revision> of(String name) {
    return Optional.ofNullable(REVISIONS.get(name));
  }

  static Set<String> names() {
    return REVISIONS.keySet();
  }

  /** Each line is a model, its commit, a file, and that file's size and SHA-256. */
  private static Map<String, Revision> load() {
    Map<String, Revision> revisions = new HashMap<>();
    try (InputStream in = requireNonNull(Pins.class.getResourceAsStream("pins.txt"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        String[] fields = line.split(" ", -1);
        revisions
            .computeIfAbsent(
                fields[0], unused -> new Revision(Revision.VERSION, fields[1], new HashMap<>()))
            .files()
            .put(fields[2], new Content(Long.parseLong(fields[3]), fields[4]));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return revisions;
  }
}
