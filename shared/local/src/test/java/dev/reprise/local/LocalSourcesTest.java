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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalSourcesTest {
  @TempDir Path folder;

  @Test
  void anEditThatKeepsSizeAndModificationTimeIsStillAChange() throws Exception {
    Sources sources = new LocalSources(new Downloads(folder, new Copies(folder, folder)));
    Path file = Files.writeString(folder.resolve("a"), "one");
    FileTime modified = Files.getLastModifiedTime(file);
    Source source = sources.current(file.toString()).orElseThrow();
    try (SourceBytes bytes = sources.open(source)) {
      assertThat(bytes.read(1, ByteBuffer.allocate(9))).isEqualTo(2);
    }
    awaitTickAfter(file);
    Files.setLastModifiedTime(Files.writeString(file, "two"), modified);

    assertThatThrownBy(() -> sources.checkUnchanged(source))
        .isInstanceOf(SourceChangedException.class);
    Files.delete(file);
    assertThatThrownBy(() -> sources.open(source)).isInstanceOf(SourceUnavailableException.class);
  }

  /** Change times are only as fine as the kernel's tick, or the file system's. */
  private void awaitTickAfter(Path file) throws IOException {
    FileTime changed = changeTime(file);
    while (changeTime(Files.writeString(folder.resolve("probe"), "tick")).compareTo(changed) <= 0) {
      Thread.onSpinWait();
    }
  }

  private static FileTime changeTime(Path file) throws IOException {
    return (FileTime) Files.getAttribute(file, "unix:ctime");
  }
}
