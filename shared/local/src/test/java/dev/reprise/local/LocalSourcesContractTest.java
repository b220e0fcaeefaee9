package dev.reprise.local;

import dev.reprise.core.port.Sources;
import dev.reprise.core.testing.SourcesContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalSourcesContractTest extends SourcesContract {
  @TempDir Path folder;

  @Override
  protected Sources sources() {
    return new LocalSources(new Downloads(folder, new Copies(folder, folder)));
  }

  @Override
  protected String write(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("file"), bytes).toString();
  }
}
