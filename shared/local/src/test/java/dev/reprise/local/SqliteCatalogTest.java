package dev.reprise.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Rows;
import dev.reprise.core.testing.CatalogContract;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteCatalogTest extends CatalogContract {
  @TempDir Path folder;
  private final List<SqliteCatalog> opened = new ArrayList<>();

  private Path file() {
    return folder.resolve("odd ?name=#%20.db");
  }

  @Override
  protected Catalog catalog() {
    opened.add(new SqliteCatalog(file()));
    return opened.get(opened.size() - 1);
  }

  @AfterEach
  void close() {
    opened.forEach(SqliteCatalog::close);
  }

  @Test
  void racingConnectionsLoseNoUpdate() {
    Catalog.Key key = new Catalog.Key("p", "counter");
    List<Rows> connections =
        Stream.generate(() -> new Rows(catalog(), new SecureRandom())).limit(3).toList();
    connections.stream()
        .map(
            rows ->
                CompletableFuture.runAsync(
                    () ->
                        IntStream.range(0, 15)
                            .forEach(
                                i -> rows.update(key, Integer.class, count -> count.orElse(0) + 1)),
                    work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(connections.get(0).get(key, Integer.class).orElseThrow().value()).isEqualTo(45);
    assertThat(file()).exists();
  }

  @Test
  void aFileThatIsNoCatalogIsNamed() throws IOException {
    Files.writeString(file(), "not a database, but long enough to have a header".repeat(10));

    assertThatThrownBy(this::catalog).hasMessageContaining("is damaged");
  }

  @Test
  void aDeletedRowLeavesNoTraceOnceTheLogIsEmptied(@TempDir Path own) throws IOException {
    Catalog.Key key = new Catalog.Key("a", "b");
    try (SqliteCatalog open = new SqliteCatalog(own.resolve("catalog.db"))) {
      open.commit(List.of(new Catalog.Put(new Catalog.Row(key, "1", "quokka"), null, null)));
      open.commit(List.of(new Catalog.Delete(key, "1")));

      open.emptyLog();

      assertThat(own.resolve("catalog.db-wal")).isEmptyFile();
      assertThat(own.resolve("catalog.db"))
          .content(StandardCharsets.ISO_8859_1)
          .doesNotContain("quokka");
    }
  }
}
