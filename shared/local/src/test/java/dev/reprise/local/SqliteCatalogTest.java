package dev.reprise.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Rows;
import dev.reprise.core.testing.CatalogContract;
import java.io.IOException;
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
}
