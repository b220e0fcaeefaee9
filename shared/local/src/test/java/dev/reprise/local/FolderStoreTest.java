package dev.reprise.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.testing.ObjectStoreContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest extends ObjectStoreContract {
  @TempDir Path root;
  @TempDir Path scratch;

  @Override
  protected ObjectStore store() {
    return new FolderStore(root, scratch);
  }

  @Test
  void leavesNoEmptyFolderAndNoTemporaryFile() {
    store().putIfAbsent("a/b/c", new byte[1]);
    store().putIfAbsent("a/b/c", new byte[1]);
    store().delete(List.of("a/b/c"));

    assertThat(root).isEmptyDirectory();
    assertThat(scratch).isEmptyDirectory();
  }
}
