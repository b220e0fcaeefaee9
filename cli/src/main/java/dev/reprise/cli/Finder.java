package dev.reprise.cli;

import dev.reprise.core.engine.Reader;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.state.Document;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the documents that a user means. A row that cannot be read is named and passed over. */
final class Finder {
  private final Library library;
  private final Unreadable unreadable;
  private final Path home;

  Finder(Library library, Terminal terminal, Path home) {
    this.library = library;
    unreadable = new Unreadable(terminal);
    this.home = home;
  }

  Document find(String typed) {
    String name = library.nameOf(typed);
    Document found = reader().document(reader().find(typed, name)).orElseThrow();
    File here = new File(typed);
    if (!found.name().equals(name) && here.isFile() && here.length() != found.source().size()) {
      throw new BadInputException(
          typed
              + " here has not been added. Add it or, if you mean "
              + found.name()
              + ", give that path");
    }
    return found;
  }

  /** The documents meant by several DOCs, of which a folder stands for all below it. */
  List<Document> findAll(List<String> typed) {
    Map<String, Document> found = new LinkedHashMap<>();
    for (String one : typed) {
      List<Document> inFolder = inFolder(one);
      (inFolder.isEmpty() ? List.of(find(one)) : inFolder)
          .forEach(document -> found.put(document.id(), document));
    }
    return List.copyOf(found.values());
  }

  /** The folder may have been moved since, or hold links to others. */
  private List<Document> inFolder(String typed) {
    String name = library.nameOf(typed);
    if (typed.isEmpty() || reader().document(Document.idOf(name)).isPresent()) {
      return List.of();
    }
    Stream<Document> linked =
        SourceNames.folder(typed).stream()
            .flatMap(folder -> SourceNames.below(folder, home, (path, e) -> {}).stream())
            .flatMap(source -> readable(Document.idOf(source), source).stream());
    return Stream.concat(below(library.folderOf(typed).orElse(name + "/")), linked).toList();
  }

  /** The documents whose names begin with a prefix. */
  Stream<Document> below(String prefix) {
    return reader()
        .listings()
        .filter(listing -> listing.name().startsWith(prefix))
        .flatMap(listing -> readable(listing.document(), listing.name()).stream());
  }

  int exitStatus() {
    return unreadable.exitStatus();
  }

  private Optional<Document> readable(String id, String name) {
    return unreadable.passOver(name, () -> reader().document(id));
  }

  private Reader reader() {
    return library.engine().reader();
  }
}
