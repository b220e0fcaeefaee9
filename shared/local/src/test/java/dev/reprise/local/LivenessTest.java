package dev.reprise.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LivenessTest {
  @TempDir Path folder;

  @Test
  void aCommandIsAliveUntilItLetsGoOfItsLock() throws IOException {
    try (Liveness watcher = new Liveness(folder.resolve("lock"))) {
      List<String> names = new ArrayList<>();
      try (Liveness other = new Liveness(folder.resolve("lock"))) {
        other.asWorker(
            worker -> {
              assertThat(List.of(watcher, other)).noneMatch(liveness -> liveness.hasDied(worker));
              names.add(worker);
            });
        assertThat(other.hasDied(names.get(0))).as("its own task has ended").isTrue();
      }
      assertThat(watcher.hasDied(names.get(0))).isTrue();
    }
  }
}
