package dev.reprise.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Files that tests read: the project's sample, and real recordings kept outside the project. */
public final class TestFiles {
  private static final String OUTSIDE_VARIABLE = "REPRISE_TEST_MEDIA";

  private TestFiles() {}

  public static Path projectRoot() {
    Path folder = Path.of("").toAbsolutePath();
    while (!Files.isDirectory(folder.resolve(".mvn"))) {
      folder = folder.getParent();
    }
    return folder;
  }

  public static Path sample() {
    return projectRoot().resolve("samples/lighthouse.ogg");
  }

  /** Skips the test when no folder is named; once one is, a missing file fails it. */
  public static Path outside(String name) {
    String folder = System.getenv(OUTSIDE_VARIABLE);
    Assumptions.assumeTrue(folder != null, OUTSIDE_VARIABLE + " names no folder of real media");
    Path file = Path.of(folder, name);
    assertThat(file).exists();
    return file;
  }
}
