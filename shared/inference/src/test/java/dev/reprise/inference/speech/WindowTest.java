package dev.reprise.inference.speech;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Json;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.testing.Models;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class WindowTest {
  @Test
  void goesOnWhereAPassRanOutOfTokens() {
    PreparedModel model = Models.prepare("openai/whisper-base");
    WhisperSettings settings = Json.read(model.read(WhisperSettings.FILE), WhisperSettings.class);
    ObjectNode shorter = (ObjectNode) Json.tree(settings);
    Prompt prompt =
        new Prompt(
            Json.read(shorter.put("max_tokens", 50), WhisperSettings.class), null, List.of());
    Window window =
        new Window(prompt, new TokenTable(model.read(TokenTable.FILE)), Clips.sample(0, 12.5));
    try (Session encoder = Session.open(model, EncoderGraph.NAME);
        Session decoder = Session.open(model, DecoderGraph.NAME)) {
      Scheduler.run(List.of(window), new Batch(settings, encoder, decoder), prompt.maxTokens());
    }

    assertThat(window.transcription().text().toLowerCase(Locale.ROOT).replaceAll("[,.]", ""))
        .matches(
            " welcome to the island this short tour tells the story of the lighthouse and of the"
                + " people who kept it the tower was built from granite and the work took \\w+ years"
                + " because boats could only land in calm weather.*");
  }
}
