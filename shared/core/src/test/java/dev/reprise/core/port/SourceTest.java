package dev.reprise.core.port;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceTest {
  @ParameterizedTest
  @CsvSource({
    "/talks/a.b.mp4, a.b.mp4, a.b",
    "/talks/.hidden, .hidden, .hidden",
    "talks/Dr. Who? #2, Dr. Who? #2, Dr. Who? #2",
    "https://example.org/a.mp3?signature=x/y.z, a.mp3, a"
  })
  void namesItsFile(String name, String fileName, String stem) {
    Source source = new Source(name, 1, "v", "t");

    assertThat(source.fileName()).isEqualTo(fileName);
    assertThat(source.stem()).isEqualTo(stem);
  }
}
