package dev.reprise.outputs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.Models;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.speech.Whisper;
import dev.reprise.inference.text.TextEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The kinds of output that come with Reprise, and the models that they have loaded. */
public final class BuiltIns {
  private static final String DEFAULT_RECIPE =
      """
      {"boundary": "speech",
       "outputs": {
         "speech": {"kind": "transcribe", "model": "%s"},
         "meaning": {"kind": "embed", "from": ["speech"], "model": "%s"}}}
      """
          .formatted(Transcribe.DEFAULT_MODEL, Embed.DEFAULT_MODEL);

  private final Runners<TextEncoder> encoders;
  private final Toolbox toolbox;

  /** {@code prepare} gives a model's files, ready to run; it is called when one is first needed. */
  public BuiltIns(Models models, Function<Model, PreparedModel> prepare) {
    encoders = new Runners<>(prepare.andThen(TextEncoder::open), TextEncoder::close);
    Runners<Whisper> whispers = new Runners<>(prepare.andThen(Whisper::open), Whisper::close);
    JsonNode recipe = Json.read(DEFAULT_RECIPE, JsonNode.class);
    toolbox =
        new Toolbox(
            List.of(new Transcribe(whispers), new Embed(encoders), new VectorLabels(this::embed)),
            List.of(new PauseDetector(), new CutDetector()),
            Recipe.of(recipe),
            recipe
                .path("outputs")
                .propertyStream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
            models);
  }

  public Toolbox toolbox() {
    return toolbox;
  }

  /** A text's vector, as an {@code embed} output with that model makes it. */
  public float[] embed(Model model, String text) {
    return encoders.use(model, encoder -> encoder.embed(List.of(text)).get(0));
  }
}
