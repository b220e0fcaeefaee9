package dev.reprise.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Digests;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.search.SearchIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderIndexTest extends SearchIndexContract {
  @TempDir Path folder;
  private FolderIndex index;

  @BeforeEach
  void open() {
    index = new FolderIndex(folder, corpus, compass);
  }

  @Override
  SearchIndex index() {
    return index;
  }

  @Override
  void settle() {}

  @Override
  Map<String, String> files() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return files;
  }

  @Override
  void overwrite(String file, @Nullable String contents) throws IOException {
    Files.delete(folder.resolve(file));
    if (contents != null) {
      Files.writeString(folder.resolve(file), contents, ISO_8859_1);
    }
  }

  @Test
  void aReaderThatStaysOpenSeesAnIndexThatAnotherCommandBuiltAfresh() throws IOException {
    publish(new Draft("a").says("first word"));
    assertThat(texts("word")).containsExactly("first word");

    IOUtils.rm(folder.resolve("format-1"));
    corpus.documents.put(Digests.id("a"), new Draft("a").says("second word").published(bodies));
    new FolderIndex(folder, corpus, compass).verify();

    assertThat(texts("word")).containsExactly("second word");
  }

  @Test
  void aBuildThatMeetsAnOutageLeavesNoDocumentOut() throws IOException {
    publish(new Draft("a").says("one word"), new Draft("b").says("two words"));
    IOUtils.rm(folder.resolve("format-1"));
    corpus.onOpen =
        () -> {
          throw new OutageException("the catalog is away");
        };
    assertThatThrownBy(() -> find("word")).hasMessage("the catalog is away");

    corpus.onOpen = () -> {};

    assertThat(texts("word")).containsExactly("one word", "two words");
  }
}
