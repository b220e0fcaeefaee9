package dev.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.export.Format;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Exports as files. None replaces another export of the same command, a source, or a user's work.
 */
final class ExportFolder {
  /** File systems take 255 bytes, and a character has up to four. */
  private static final int MAX_STEM_CHARACTERS = 55;

  private final Session session;
  private final Path folder;
  private final boolean force;
  private final Map<String, Long> stems;

  ExportFolder(Session session, Path folder, List<Document> documents, boolean force) {
    this.session = session;
    this.folder = folder;
    this.force = force;
    stems =
        documents.stream()
            .collect(
                Collectors.groupingBy(document -> folded(stem(document)), Collectors.counting()));
  }

  Path write(Document document, PublishedDocument published, Format format, Span within)
      throws IOException {
    String stem = stem(document);
    String suffix =
        stems.getOrDefault(folded(stem), 0L) > 1 ? "-" + Words.shortId(document.id()) : "";
    Path file =
        Files.createDirectories(folder.toAbsolutePath())
            .resolve(stem + suffix + "." + format.extension());
    Path temporary = folder.resolve("." + UUID.randomUUID());
    try {
      try (OutputStream out = Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW)) {
        format.write(published, within, out);
      }
      if (!Files.exists(file) || Files.mismatch(file, temporary) >= 0) {
        checkReplaceable(file);
        Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(temporary);
    }
    return folder.resolve(file.getFileName());
  }

  private void checkReplaceable(Path file) throws IOException {
    if (!Files.exists(file)) {
      return;
    }
    if (Stream.of(SourceNames.of(file.toString()), file.toRealPath().toString())
        .anyMatch(name -> session.reader().document(Document.idOf(name)).isPresent())) {
      throw new BadInputException(
          file + " is a source, and is never replaced. Export to another folder");
    }
    if (!force) {
      throw new BadInputException(
          file + " already holds something else. Give --force to replace it");
    }
  }

  private static String stem(Document document) {
    String stem = document.source().stem().replaceAll("\\p{Cc}", "_");
    if (stem.getBytes(UTF_8).length > 4 * MAX_STEM_CHARACTERS) {
      stem = stem.substring(0, stem.offsetByCodePoints(0, MAX_STEM_CHARACTERS));
    }
    return stem.isEmpty() ? Words.shortId(document.id()) : stem;
  }

  /** Many file systems take these as one name. */
  private static String folded(String stem) {
    return Normalizer.normalize(stem, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }
}
