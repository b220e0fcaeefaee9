package dev.reprise.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Sources;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalSourcesTest {
  @TempDir Path folder;

  @Test
  void anEditThatKeepsSizeAndModificationTimeIsStillAChange() throws Exception {
    Sources sources = new LocalSources(new Downloads(folder, new Copies(folder)));
    Path file = Files.writeString(folder.resolve("a"), "one");
    FileTime modified = Files.getLastModifiedTime(file);
    Source source = sources.current(file.toString()).orElseThrow();
    try (SourceBytes bytes = sources.open(source)) {
      assertThat(bytes.read(1, ByteBuffer.allocate(9))).isEqualTo(2);
    }
    // Change times are only as fine as the kernel's tick.
    Thread.sleep(20);
    Files.setLastModifiedTime(Files.writeString(file, "two"), modified);

    assertThatThrownBy(() -> sources.checkUnchanged(source))
        .isInstanceOf(SourceChangedException.class);
    Files.delete(file);
    assertThatThrownBy(() -> sources.open(source)).isInstanceOf(SourceUnavailableException.class);
  }

  @Test
  void aCommandIsAliveUntilItLetsGoOfItsLock() throws IOException {
    try (Presence watcher = new Presence(folder.resolve("lock"))) {
      List<String> names = new ArrayList<>();
      try (Presence other = new Presence(folder.resolve("lock"))) {
        other.asWorker(
            worker -> {
              assertThat(List.of(watcher, other)).noneMatch(presence -> presence.hasDied(worker));
              names.add(worker);
            });
        assertThat(other.hasDied(names.get(0))).as("its own task has ended").isTrue();
      }
      assertThat(watcher.hasDied(names.get(0))).isTrue();
    }
  }
}
