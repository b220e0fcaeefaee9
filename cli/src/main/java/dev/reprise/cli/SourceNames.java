package dev.reprise.cli;

import dev.reprise.core.error.RefusedException;
import dev.reprise.local.Downloads;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** From what users type to the names of sources. */
final class SourceNames {
  /** What systems keep out of sight without a leading dot, in lower case. */
  private static final Set<String> SYSTEM_NAMES =
      Set.of(
          "thumbs.db",
          "ehthumbs.db",
          "desktop.ini",
          "$recycle.bin",
          "system volume information",
          "__macosx",
          "icon\r",
          "@eadir",
          "#recycle",
          "lost+found");

  private SourceNames() {}

  /**
   * A URL as it is; a file by its real folder and its own name, so that two ways to one folder give
   * one document, and a link keeps the name that the user knows.
   */
  static String of(String typed) {
    if (Downloads.isUrl(typed) || typed.startsWith("s3://")) {
      return typed;
    }
    Path path = path(typed).toAbsolutePath();
    Path folder = path.getParent();
    return folder == null ? path.toString() : real(folder).resolve(path.getFileName()).toString();
  }

  /** The start of the name of every source below it, if this is a folder. */
  static Optional<String> folder(String typed) {
    return Downloads.isUrl(typed) || typed.isEmpty() || !Files.isDirectory(path(typed))
        ? Optional.empty()
        : Optional.of(real(path(typed)).toString().replaceFirst("/?$", "/"));
  }

  /** The files below a folder, in order, but for hidden ones and those of the library itself. */
  static List<String> below(
      String folder, Path library, BiConsumer<String, IOException> unreadable) {
    SortedSet<String> names = new TreeSet<>();
    Path top = Path.of(folder);
    Set<Path> seen = new HashSet<>(Set.of(real(library)));
    try {
      Files.walkFileTree(
          top,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path below, BasicFileAttributes attributes) {
              boolean enters = (below.equals(top) || !isHidden(below)) && seen.add(real(below));
              return enters ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isOther() || isHidden(file)) {
                return FileVisitResult.CONTINUE;
              }
              if (Path.of(file.toString()).equals(file)) {
                names.add(of(file.toString()));
              } else {
                unreadable.accept(file.toString(), new IOException("its name is not UTF-8"));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
              if (!(e instanceof FileSystemLoopException) && !isHidden(file)) {
                unreadable.accept(file.toString(), e);
              }
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      unreadable.accept(folder, e);
    }
    return List.copyOf(names);
  }

  private static boolean isHidden(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith(".")
        || name.startsWith("~$")
        || SYSTEM_NAMES.contains(name.toLowerCase(Locale.ROOT));
  }

  /** Shorter where it lies below the working folder. */
  static String shown(String name) {
    String here = real(Path.of("")) + "/";
    return name.startsWith(here) ? name.substring(here.length()) : name;
  }

  private static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException notThere) {
      return folder.toAbsolutePath().normalize();
    }
  }

  private static Path path(String typed) {
    try {
      return Path.of(typed);
    } catch (InvalidPathException e) {
      throw new RefusedException(
          "\"" + typed + "\" is no path in this locale. Set LC_ALL=C.UTF-8", e);
    }
  }
}
