package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes recipes and models over a library, with real models. */
class RepairIT {
  private static final String RECIPE =
      """
      boundary: speech
      outputs:
        speech: {kind: transcribe, model: openai/whisper-tiny}
        meaning: {kind: embed, from: speech, required: false}
        topics:
          kind: vector_labels
          from: meaning
          top_k: 1
          labels: {farming: growing vegetables and keeping animals, travel: a boat timetable}
      """;
  private static final String OTHER_ENCODER =
      "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

  @TempDir Path folder;
  App app;

  @BeforeEach
  void publishTheSample() throws Exception {
    app = new App(folder);
    Files.copy(TestFiles.sample(), folder.resolve("tour.ogg"));
    app.run("recipe", "set", recipe(RECIPE)).succeeded();
    app.run("add", "tour.ogg").succeeded();
  }

  private Path recipe(String yaml) throws IOException {
    return Files.writeString(folder.resolve("recipe.yaml"), yaml);
  }

  private String labelOf(String words) throws Exception {
    JsonNode outputs =
        app.run("export", "tour.ogg", "--format", "json").succeeded().json().get("outputs");
    int passage =
        IntStream.range(0, 99)
            .filter(
                i -> outputs.at("/meaning/results/" + i + "/value/text").asText().contains(words))
            .findFirst()
            .orElseThrow();
    return outputs.at("/topics/results/" + passage + "/value/labels/0/label").asText();
  }

  private List<String> found(String query) throws Exception {
    return app.run("search", query, "--json", "--limit", "1")
        .succeeded()
        .json()
        .findValuesAsText("text");
  }

  /** Searches again and again while a change runs, and once after. */
  private App.Ended searchingThroughout(Object... command) throws Exception {
    App.Running change = app.start(command);
    for (boolean last = false; !last; ) {
      last = !change.process().isAlive();
      assertThat(found("livestock for dairy")).singleElement().asString().contains("goats");
    }
    return change.await().succeeded();
  }

  @Test
  void aNewVocabularyComputesOnlyLabelsAndNeverOpensTheSource() throws Exception {
    assertThat(labelOf("potatoes")).isEqualTo("farming");
    Path changed =
        recipe(RECIPE.replace("travel: a boat timetable", "wildlife: seabirds and their nests"));

    assertThat(app.run("recipe", "set", changed, "--dry-run").succeeded().out())
        .startsWith("topics: 2 windows in 1 document\nThat is about");
    assertThat(app.run("recipe", "set", changed).complaints())
        .last()
        .asString()
        .contains("nothing was changed");
    assertThat(app.run("recipe", "show").out()).contains("a boat timetable");

    // Every read of a source goes through one class, which is then never even loaded.
    app.environment.put("REPRISE_JAVA_OPTIONS", "-Xlog:class+load:file=classes.log");
    App.Ended set = app.run("recipe", "set", changed, "--yes").succeeded();

    assertThat(set.out())
        .containsPattern("speech: 2 reused  meaning: \\d+ reused  topics: \\d+ computed\n");
    assertThat(Files.readString(folder.resolve("classes.log")))
        .contains("LocalSources")
        .doesNotContain("LocalSources$FileBytes ");
    assertThat(labelOf("birds")).isEqualTo("wildlife");
  }

  @Test
  void aNewModelComputesItsOutputAndItsReadersWhileSearchAnswers() throws Exception {
    Path changed =
        recipe(RECIPE.replace("required: false", "required: false, model: " + OTHER_ENCODER));

    App.Ended set = searchingThroughout("recipe", "set", changed, "--yes");

    assertThat(set.out())
        .containsPattern("speech: 2 reused  meaning: \\d+ computed  topics: \\d+ computed\n");
    assertThat(found("Wann fährt die letzte Fähre?"))
        .singleElement()
        .asString()
        .contains("half past");
    assertThat(app.run("models").out())
        .contains("ready        " + OTHER_ENCODER + "  (in the recipe)");
    assertThat(app.run("audit").succeeded().out()).isEqualTo("audit: visited 1\n");
  }

  @Test
  void renamingPinningDiscardingAndPurging() throws Exception {
    Files.move(folder.resolve("tour.ogg"), folder.resolve("renamed.ogg"));
    assertThat(
            app.run("add", "renamed.ogg", "--json").succeeded().json().findValuesAsText("computed"))
        .containsExactly("0", "0", "0");
    assertThat(app.run("retry", "renamed.ogg").complaints())
        .singleElement()
        .asString()
        .contains("nothing to retry");

    assertThat(app.run("pin", "tour.ogg").succeeded().out()).startsWith("pinned revision 1");
    app.run("discard", "tour.ogg", "renamed.ogg").succeeded();
    assertThat(found("goats")).isEmpty();
    assertThat(app.run("export", "tour.ogg", "--revision", "1").out()).startsWith("Welcome");
    assertThat(app.run("discard", "--purge", "tour.ogg").complaints())
        .singleElement()
        .asString()
        .contains("pinned");

    app.run("unpin", "tour.ogg").succeeded();
    app.run("discard", "--purge", "tour.ogg", "renamed.ogg").succeeded();
    assertThat(app.stored("")).isEmpty();
    assertThat(folder.resolve("renamed.ogg")).hasSameBinaryContentAs(TestFiles.sample());
  }

  @Test
  void aFolderStandsForWhatWasAddedFromItEvenOnceItIsGone() throws Exception {
    Path notes = Files.createDirectories(folder.resolve("notes"));
    Files.writeString(notes.resolve("a.txt"), "One zebra.");
    Files.createSymbolicLink(
        notes.resolve("link"), Files.createDirectory(folder.resolve("elsewhere")));
    Files.writeString(folder.resolve("elsewhere/tour.ogg.txt"), "Another zebra.");
    app.run("add", "notes").succeeded();
    assertThat(app.run("verify", "notes").succeeded().out()).startsWith("2 documents");

    Files.writeString(folder.resolve("a.txt"), "A namesake that was never added.");
    assertThat(app.run("export", "a.txt").complaints())
        .singleElement()
        .asString()
        .contains("has not been added");

    Files.move(notes, folder.resolve("moved"));
    assertThat(app.run("discard", "notes").succeeded().out()).isEqualTo("discarded  notes/a.txt\n");
  }
}
