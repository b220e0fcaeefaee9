package dev.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.testing.ChatServer;
import dev.reprise.core.testing.Talks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The insights and questions, as a user meets them. */
class InsightsIT {
  @TempDir Path folder;

  @Test
  void aTextHasItsSummaryAndChaptersByDefaultAndNamesAndSentimentOnRequest() throws Exception {
    App app = new App(folder);
    Files.writeString(
        folder.resolve("talks.txt"), "\uFEFF" + String.join("\n", Talks.ALL).replace("\n", "\r\n"));
    app.run("add", "talks.txt", "--with", "names,sentiment").succeeded();

    assertThat(app.run("show", "talks.txt").out())
        .containsSubsequence("Summary\n", "Chapters\n", "dough", "planet", "loan", "Text\n");
    JsonNode document = app.run("export", "talks.txt", "-f", "json").succeeded().json();
    assertThat(DocumentSchemaIT.violations(document)).isEmpty();
    JsonNode insights = document.get("insights");
    assertThat(insights).hasSize(12);
    assertThat(insights.at("/chapters/value/chapters")).hasSize(3);
    assertThat(
            insights
                .at("/entities/value/entities")
                .valueStream()
                .map(one -> one.get("name").asText() + ", " + one.get("type").asText()))
        .contains("Marta Lindqvist, person", "Uppsala, place");
    JsonNode name = insights.at("/names/value/mentions/0");
    assertThat(Files.readAllBytes(folder.resolve("talks.txt")))
        .satisfies(
            bytes ->
                assertThat(
                        new String(
                            Arrays.copyOfRange(
                                bytes,
                                name.get("start_byte").asInt(),
                                name.get("end_byte").asInt()),
                            UTF_8))
                    .isEqualTo(" Marta Lindqvist,"));
    assertThat(
            insights
                .at("/sentiment/value/passages")
                .valueStream()
                .filter(one -> one.get("text").asText().contains("If you miss")))
        .singleElement()
        .satisfies(one -> assertThat(one.get("score").asDouble()).isLessThan(-0.5));
    assertThat(insights.at("/speaker_stats/absent").asText()).contains("--with speaker");
  }

  @Test
  void aModelWritesAndAnswersOnceAndIsShownOnlyWhatNamesIt() throws Exception {
    try (ChatServer server = new ChatServer()) {
      App app = new App(folder);
      Files.writeString(folder.resolve("bread.txt"), Talks.BREAD);
      Files.writeString(
          folder.resolve("private.txt"), "Our secret loaf is baked for ninety minutes.");
      Files.writeString(
          folder.resolve("recipe.yaml"),
          "outputs: {summary: {kind: summary, %1$s}, events: {kind: events, %1$s}}"
              .formatted(server.keys()));
      app.run("add", "private.txt", "--only", "stats").succeeded();
      app.run("add", "bread.txt", "--recipe", "recipe.yaml").succeeded();
      assertThat(DocumentSchemaIT.violations(app.run("export", "bread.txt", "-f", "json").json()))
          .isEmpty();

      server.model = prompt -> "Bread, once more.";
      assertThat(
              app.run("insights", "bread.txt", "summary", "--force")
                  .succeeded()
                  .json()
                  .get("text")
                  .asText())
          .isEqualTo("Bread, once more.");

      server.prompts.clear();
      server.status = call -> call == 1 ? 429 : 200;
      server.model = prompt -> "Forty minutes [1] [99].";
      String question = "For how many \"minutes\" do I bake the loaf?";
      App.Ended throttled = app.run("ask", question);
      assertThat(throttled.status()).isEqualTo(1);
      assertThat(throttled.err()).contains("HTTP 429");
      for (int run = 0; run < 2; run++) {
        assertThat(app.run("ask", question).succeeded().out())
            .matches("Forty minutes \\[1].\n\n\\[1] .*bread.txt  byte \\d+  .*forty minutes.*\n");
      }
      assertThat(server.prompts).hasSize(2).noneMatch(prompt -> prompt.contains("secret"));

      App.Ended unwritten = app.run("ask", question, "--in", "private.txt", "--json").succeeded();
      assertThat(unwritten.json().at("/moments/0/text").asText()).contains("ninety");
      assertThat(unwritten.err()).contains("no language model");
      assertThat(server.prompts).hasSize(2);
    }
  }
}
