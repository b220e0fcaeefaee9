package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.testing.TestFiles;
import dev.reprise.media.testing.TestAudio;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wherever in the speech a window ends, the words on both sides come once, and in order. */
class WindowEdgeIT {
  private static final int RATE = 16_000;
  private static final int WORDS_EACH_SIDE = 2;

  @TempDir Path folder;

  @Test
  void theSampleKeepsItsWordsAtEachEdge() throws Exception {
    assertEdges(
        TestAudio.decode(TestFiles.sample()),
        Files.readString(TestFiles.sample().resolveSibling("lighthouse.txt")),
        IntStream.of(1, 4, 8, 12, 16));
  }

  @Test
  void soDoesARealReader() throws Exception {
    Path list = TestFiles.outside("ljspeech/transcripts.tsv");
    FloatBuffer speech = FloatBuffer.allocate(100 * RATE);
    StringBuilder truth = new StringBuilder();
    for (String line : Files.readAllLines(list).subList(0, 10)) {
      String[] fields = line.split("\t", -1);
      speech.put(TestAudio.decode(list.resolveSibling(fields[0])));
      truth.append(fields[2]).append(' ');
    }
    assertEdges(speech.array(), truth.toString(), IntStream.of(0, 4, 8, 14, 20, 22));
  }

  /** Each window ends after the lone first word of the sentence. */
  @Test
  void aRepeatedSentenceComesWholeEachTime() throws Exception {
    float[] sentence = TestAudio.decode(TestFiles.outside("ljspeech/LJ001-0001.flac"));
    FloatBuffer speech = FloatBuffer.allocate(12 * sentence.length);
    while (speech.hasRemaining()) {
      speech.put(sentence);
    }
    App app = new App(folder);
    Path file = TestAudio.writeWav(folder.resolve("twelve.wav"), speech.array());

    app.run("add", file, "--only", "speech").succeeded();

    assertThat(plain(app.run("export", file).succeeded().out()))
        .matches("(printing in the only( \\w+){20,24} exhibition ?){12}");
  }

  /** Just under a minute leaves two windows little choice of where to meet. */
  private void assertEdges(float[] speech, String truth, IntStream delays) throws Exception {
    App app = new App(folder);
    Path media = Files.createDirectories(folder.resolve("media"));
    int[] seconds = delays.toArray();
    for (int delay : seconds) {
      float[] delayed = new float[59 * RATE];
      int length = Math.min(speech.length, delayed.length - delay * RATE);
      System.arraycopy(speech, 0, delayed, delay * RATE, length);
      TestAudio.writeWav(media.resolve(delay + ".wav"), delayed);
    }

    app.run("add", media, "--only", "speech").succeeded();

    List<JsonNode> documents = app.run("export", media, "--format", "json").succeeded().jsonLines();
    assertThat(documents).hasSize(seconds.length);
    for (JsonNode document : documents) {
      assertThat(aroundEdges(document))
          .isNotEmpty()
          .allSatisfy(words -> assertThat(" " + plain(truth)).containsPattern(pattern(words)));
    }
  }

  private static List<List<String>> aroundEdges(JsonNode document) {
    List<JsonNode> words = document.at("/transcript/words").valueStream().toList();
    List<String> texts = words.stream().map(word -> plain(word.get("text").asText())).toList();
    return document
        .get("windows")
        .valueStream()
        .map(window -> window.get("start_ns").asLong())
        .map(edge -> (int) words.stream().filter(w -> w.get("start_ns").asLong() < edge).count())
        .filter(before -> before >= WORDS_EACH_SIDE && before + WORDS_EACH_SIDE <= words.size())
        .map(before -> texts.subList(before - WORDS_EACH_SIDE, before + WORDS_EACH_SIDE))
        .toList();
  }

  private static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\w']+", " ").strip();
  }

  /**
   * A word that is lost or doubled breaks it. One that is misspelt, run together with the next or
   * written in digits does not.
   */
  private static String pattern(List<String> words) {
    return words.stream()
        .map(
            word ->
                Character.isDigit(word.charAt(0))
                    ? " .{3,25}"
                    : " (%s\\S*|%s)".formatted(word.charAt(0), word.replaceAll("\\B", " ?")))
        .collect(Collectors.joining());
  }
}
