package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.reprise.core.testing.TestFiles;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands, as a user types them, with the default models. */
class MainJobIT {
  @TempDir static Path folder;
  static App app;
  static JsonNode added;

  @BeforeAll
  static void addTheSample() throws Exception {
    app = new App(folder);
    Files.copy(TestFiles.sample(), folder.resolve("tour.ogg"));
    added = app.run("add", "tour.ogg", "--json").succeeded().json();
  }

  private static JsonNode bestHit(String query) throws Exception {
    return app.run("search", query, "--json").succeeded().json().at("/hits/0");
  }

  @Test
  void publishesTheSample() {
    assertThat(added.get("state").asText()).isEqualTo("completed");
    assertThat(added.get("duration_ns").asLong() / 1e9).isCloseTo(55.9, within(0.1));
    assertThat(added.at("/outputs/speech").toString())
        .isEqualTo("{\"computed\":2,\"reused\":0,\"failed\":0}");
    assertThat(added.at("/outputs/meaning/computed").asInt()).isGreaterThan(8);
  }

  @Test
  void findsASentenceFromOtherWordsWithItsTime() throws Exception {
    JsonNode hit = bestHit("shipwreck during bad gales");

    assertThat(hit.get("text").asText()).contains("fishing boat broke apart");
    assertThat(hit.get("start_ns").asLong() / 1e9).isCloseTo(22.0, within(0.7));
    assertThat(bestHit("goats AND (").get("text").asText()).contains("three goats");
  }

  @Test
  void exportsEveryFormat() throws Exception {
    assertThat(app.run("export", "tour.ogg").succeeded().out())
        .startsWith("Welcome to the island.")
        .endsWith("Thank you for visiting.\n");
    assertThat(app.run("export", "tour.ogg", "--format", "SRT").out()).startsWith("1\n00:00:00,");
    assertThat(app.run("export", "tour.ogg", "--format", "vtt", "--from", "0:51").out())
        .startsWith("WEBVTT\n\n00:00:51.");
    assertThat(app.run("export", "tour.ogg", "--format", "md").out())
        .startsWith("# tour.ogg\n\n**0:00** Welcome");
    JsonNode json =
        app.run("export", added.get("id").asText().substring(0, 8), "--format", "json").json();
    assertThat(json.at("/transcript/words/0/text").asText()).isEqualTo("Welcome");
    assertThat(json.at("/transcript/spans/0/language").asText()).isEqualTo("en");
    assertThat(app.run("show", "tour.ogg").out()).contains("completed", "0:40  Today");
  }

  @Test
  void aCopyAndASecondAddComputeNothing() throws Exception {
    Path copy =
        Files.copy(
            TestFiles.sample(),
            Files.createDirectory(folder.resolve("copies")).resolve("-other name.ogg"));
    List<JsonNode> lines = app.run("add", "tour.ogg", copy, "--json").succeeded().jsonLines();

    assertThat(lines)
        .hasSize(2)
        .allSatisfy(line -> assertThat(line.findValuesAsText("computed")).containsOnly("0"));
  }

  @Test
  void aReplaceMapNeedsNoNewTranscription() throws Exception {
    Path copy = Files.copy(TestFiles.sample(), folder.resolve("respelt.ogg"));
    Path recipe =
        Files.writeString(
            folder.resolve("respell.yaml"),
            "outputs: {speech: {kind: transcribe, replace: {the island: Skerry}}}");

    assertThat(
            app.run("add", copy, "--recipe", recipe, "--json")
                .succeeded()
                .json()
                .at("/outputs/speech/computed")
                .asInt(-1))
        .isZero();
    assertThat(app.run("export", copy).out()).startsWith("Welcome to Skerry. This");
    assertThat(bestHit("skerry").get("name").asText()).endsWith("respelt.ogg");
  }

  @Test
  void textsInAFolderAreFoundAndNeverOverwritten() throws Exception {
    Path notes = Files.createDirectories(folder.resolve("notes/deeper"));
    Files.writeString(
        notes.resolve("bread.txt"),
        "\uFEFFKnead the dough.\r\nLet it rise overnight, then bake it in a very hot oven.");
    Files.writeString(
        notes.resolveSibling("bread.txt"), "The invoice is due at the end of the month.");
    Files.write(notes.resolve(".DS_Store"), new byte[8]);
    Files.createSymbolicLink(notes.resolve("loop"), notes.getParent());

    assertThat(app.run("add", "notes", "--json").succeeded().jsonLines()).hasSize(2);
    assertThat(bestHit("how to make a loaf").get("name").asText()).endsWith("deeper/bread.txt");
    assertThat(app.run("export", "notes", "--out", "exports").succeeded().out().lines())
        .hasSize(2)
        .doesNotHaveDuplicates();
    App.Ended overSource = app.run("export", "notes/deeper/bread.txt", "--out", notes, "--force");
    assertThat(overSource.status()).isEqualTo(1);
    assertThat(overSource.complaints()).singleElement().asString().contains("is a source");
  }

  @Test
  void takesAUrl() throws Exception {
    byte[] sample = Files.readAllBytes(TestFiles.sample());
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/talk.ogg",
        exchange -> {
          exchange.sendResponseHeaders(200, sample.length);
          exchange.getResponseBody().write(sample);
          exchange.close();
        });
    server.start();
    try {
      String site = "http://127.0.0.1:" + server.getAddress().getPort();
      App.Ended ended = app.run("add", site + "/talk.ogg", site + "/none.ogg");

      assertThat(ended.complaints()).singleElement().asString().contains("none.ogg", "404");
      assertThat(app.run("export", site + "/talk.ogg").out()).startsWith("Welcome");
    } finally {
      server.stop(0);
    }
  }
}
