package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.testing.TestFiles;
import dev.reprise.media.testing.TestAudio;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wherever in the speech a window ends, the words on both sides come once, and in order. */
class WindowEdgeIT {
  @TempDir Path folder;

  /** A word that is lost or doubled changes these, and one that is misspelt does not. */
  private static String initials(Stream<String> words) {
    return words
        .map(word -> word.strip().substring(0, 1).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  @Test
  void delayedSpeechKeepsTheWordsAtEachEdge() throws Exception {
    App app = new App(folder);
    Path media = Files.createDirectories(folder.resolve("media"));
    float[] speech = TestAudio.decode(TestFiles.sample());
    for (int seconds : List.of(1, 4, 8)) {
      float[] delayed = new float[59 * 16_000];
      System.arraycopy(
          speech,
          0,
          delayed,
          seconds * 16_000,
          Math.min(speech.length, delayed.length - seconds * 16_000));
      TestAudio.writeWav(media.resolve(seconds + ".wav"), delayed);
    }
    String truth =
        initials(
            Pattern.compile("\\s+")
                .splitAsStream(
                    Files.readString(TestFiles.sample().resolveSibling("lighthouse.txt"))));

    app.run("add", media, "--only", "speech").succeeded();

    List<JsonNode> documents = app.run("export", media, "--format", "json").succeeded().jsonLines();
    assertThat(documents).hasSize(3);
    for (JsonNode document : documents) {
      long edgeNs = document.at("/windows/1/start_ns").asLong();
      List<JsonNode> words = document.at("/transcript/words").valueStream().toList();
      int before =
          (int) words.stream().filter(word -> word.get("start_ns").asLong() < edgeNs).count();
      assertThat(before).as("words before the edge").isGreaterThan(2);
      assertThat(truth)
          .contains(
              initials(
                  words.subList(before - 3, before + 3).stream()
                      .map(word -> word.get("text").asText())));
    }
  }
}
