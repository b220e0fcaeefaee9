package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SidecarsTest {
  @Test
  void aTextIsASidecarOnlyBesideItsSource() {
    assertThat(
            Sidecars.among(
                List.of(
                    "/a.b/talk.mp4",
                    "/a.b/talk.txt",
                    "/a.b/talk.de.vtt",
                    "/a.b/talks.srt",
                    "/a.b/c/talk.srt",
                    "/a.b/data.json",
                    "/a.b/data.xml",
                    "/a.b/json")))
        .containsExactly("/a.b/talk.de.vtt");
  }

  @Test
  void aFolderOfNothingElseKeepsThem() {
    assertThat(Sidecars.among(List.of("/card/GL01.LRV", "/card/GL02.LRV"))).isEmpty();
  }
}
