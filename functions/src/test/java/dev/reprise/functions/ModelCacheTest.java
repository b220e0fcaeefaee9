package dev.reprise.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.aws.Emulator;
import dev.reprise.aws.ModelShelf;
import dev.reprise.core.output.Model;
import dev.reprise.inference.runtime.PreparedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelCacheTest {
  private static final Model ONE = new Model("a/one", "1");
  private static final Model TWO = new Model("a/two", "2");

  @TempDir Path folder;

  private final ModelShelf shelf = new ModelShelf(Emulator.clients(), Emulator.newBucket(false), 1);

  private Path shelve(Model model) throws IOException {
    Path prepared = Files.createDirectory(folder.resolve("prepared-" + model.generation()));
    Files.writeString(prepared.resolve("weights"), model.name());
    PreparedModel.seal(prepared, "toy", model.generation());
    shelf.upload(model.generation(), prepared);
    return prepared;
  }

  @Test
  void anOlderModelMakesRoomForANewOne() throws IOException {
    shelve(ONE);
    shelve(TWO);
    Path first = folder.resolve("tmp/1/weights");
    ModelCache cache =
        new ModelCache(shelf, folder.resolve("tmp"), () -> Files.exists(first) ? 0 : 1L << 30);

    assertThat(cache.prepare(ONE).read("weights")).asString(UTF_8).isEqualTo("a/one");
    assertThat(cache.prepare(TWO).read("weights")).asString(UTF_8).isEqualTo("a/two");
    assertThat(first).doesNotExist();
  }

  @Test
  void aModelThatIsMissingDamagedOrTooLargeIsRefused() throws IOException {
    Path prepared = shelve(ONE);
    Files.writeString(prepared.resolve("weights"), "other");
    shelf.upload(ONE.generation(), prepared);
    Path tmp = folder.resolve("tmp");

    assertThatThrownBy(() -> new ModelCache(shelf, tmp).prepare(TWO))
        .hasMessageContaining("does not have the model a/two");
    assertThatThrownBy(() -> new ModelCache(shelf, tmp).prepare(ONE))
        .hasMessageContaining("is damaged");
    assertThatThrownBy(() -> new ModelCache(shelf, tmp, () -> 0).prepare(ONE))
        .hasMessageContaining("ModelSpaceMb");
  }
}
