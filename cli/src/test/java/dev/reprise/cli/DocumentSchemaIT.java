package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.export.Format;
import dev.reprise.core.testing.Schemas;
import dev.reprise.core.testing.TestFiles;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real exports keep to the published schema, and have no field that it does not describe. */
class DocumentSchemaIT {
  @TempDir Path folder;

  static List<String> violations(JsonNode document) throws IOException {
    JsonNode schema =
        Json.MAPPER.readTree(TestFiles.projectRoot().resolve("docs/document.schema.json").toFile());
    return Schemas.violations(schema, document);
  }

  @Test
  void aRecordingAndAText() throws Exception {
    App app = new App(folder);
    Path text = TestFiles.sample().resolveSibling("lighthouse.txt");
    Path recipe =
        Files.writeString(
            folder.resolve("recipe.yaml"),
            """
            outputs:
              speech: {kind: transcribe, model: openai/whisper-tiny}
              meaning: {kind: embed, from: speech}
              topics: {kind: vector_labels, from: meaning, labels: {sea: ships at sea}}
            """);
    app.run("add", TestFiles.sample(), text, "--recipe", recipe).succeeded();

    for (Path source : List.of(TestFiles.sample(), text)) {
      JsonNode document = app.run("export", source, "--format", "json").succeeded().json();
      assertThat(document.at("/outputs/topics/results")).isNotEmpty();
      assertThat(violations(document)).isEmpty();

      document.withObject("/outputs/meaning/results/0/value").remove("vector");
      assertThat(violations(document)).hasSize(1);
    }
  }

  @Test
  void aFailedWindow() throws IOException {
    World world = new World();
    world.kinds.onAsk =
        ask -> {
          if (ask.span().start() == 0) {
            throw new BadInputException("too noisy");
          }
        };
    String json =
        Format.JSON.text(world.open(world.publish("a", ToyMedia.recording(3, 1))), Span.ALL);

    JsonNode document = Json.read(json, JsonNode.class);
    assertThat(document.at("/outputs/speech/results/0/error").asText()).contains("too noisy");
    assertThat(violations(document)).isEmpty();
  }
}
