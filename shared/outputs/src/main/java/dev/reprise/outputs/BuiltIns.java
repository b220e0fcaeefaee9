package dev.reprise.outputs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Json;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.Models;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.search.Embedder;
import dev.reprise.inference.ocr.LineFinder;
import dev.reprise.inference.ocr.LineReader;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.speech.Whisper;
import dev.reprise.inference.text.TextEncoder;
import dev.reprise.inference.vision.ObjectDetector;
import dev.reprise.inference.vision.PictureModel;
import dev.reprise.inference.voice.Segmenter;
import dev.reprise.inference.voice.VoiceEncoder;
import dev.reprise.outputs.insight.InsightKinds;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of output that come with Reprise, and the models that they have loaded. */
public final class BuiltIns {
  private static final String DEFAULT_RECIPE =
      """
      {"boundary": "speech",
       "outputs": {
         "speech": {"kind": "transcribe", "model": "%s"},
         "objects": {"kind": "detect", "model": "%s", "required": false},
         "labels": {"kind": "classify", "model": "%s", "required": false},
         "look": {"kind": "embed", "input": "picture", "model": "%s", "required": false},
         "meaning": {"kind": "embed", "from": ["speech", "objects", "labels"], "model": "%s"}}}
      """
          .formatted(
              Transcribe.DEFAULT_MODEL,
              Detect.DEFAULT_MODEL,
              Classify.DEFAULT_MODEL,
              EmbedPictures.DEFAULT_MODEL,
              Embed.DEFAULT_MODEL);

  private static final String ON_REQUEST =
      """
      {"speakers": {"kind": "diarize", "required": false},
       "ocr": {"kind": "ocr", "required": false},
       "clip": {"kind": "embed", "input": "picture", "model": "%s", "required": false},
       "describe": {"kind": "describe", "required": false}}
      """
          .formatted(EmbedPictures.CLIP_MODEL);

  private final Runners<TextEncoder> encoders;
  private final Runners<PictureModel> pictureEncoders;
  private final Toolbox toolbox;

  /** {@code prepare} gives a model's files, ready to run; it is called when one is first needed. */
  public BuiltIns(Models models, Function<Model, PreparedModel> prepare) {
    encoders = new Runners<>(prepare.andThen(TextEncoder::open), TextEncoder::close);
    Runners<Whisper> whispers = new Runners<>(prepare.andThen(Whisper::open), Whisper::close);
    pictureEncoders = new Runners<>(prepare.andThen(PictureModel::encoder), PictureModel::close);
    Runners<Segmenter> segmenters =
        new Runners<>(prepare.andThen(Segmenter::open), Segmenter::close);
    Runners<VoiceEncoder> voices =
        new Runners<>(prepare.andThen(VoiceEncoder::open), VoiceEncoder::close);
    JsonNode recipe = Json.read(DEFAULT_RECIPE, JsonNode.class);
    recipe.withObject("/outputs").setAll(Json.read(InsightKinds.BY_DEFAULT, ObjectNode.class));
    toolbox =
        new Toolbox(
            Stream.concat(
                    Stream.<Kind>of(
                        new Transcribe(whispers),
                        new Diarize(new Voices(segmenters, voices, /* segmenter= */ null)),
                        new Embed(encoders, new EmbedPictures(pictureEncoders), prepare),
                        new VectorLabels(this::embed),
                        new Detect(
                            new Runners<>(
                                prepare.andThen(ObjectDetector::open), ObjectDetector::close)),
                        new Classify(prepare),
                        new Ocr(
                            new Runners<>(prepare.andThen(LineFinder::open), LineFinder::close),
                            new Runners<>(prepare.andThen(LineReader::open), LineReader::close),
                            /* finder= */ null),
                        new Describe(System.getenv())),
                    InsightKinds.all(prepare, System.getenv()).stream())
                .toList(),
            List.of(
                new PauseDetector(),
                new SpeakerDetector(segmenters, /* model= */ null),
                new CutDetector(),
                new MeaningDetector(pictureEncoders, /* model= */ null)),
            Recipe.of(recipe),
            Stream.of(
                    recipe.path("outputs"),
                    Json.read(ON_REQUEST, JsonNode.class),
                    Json.read(InsightKinds.ON_REQUEST, JsonNode.class))
                .flatMap(JsonNode::propertyStream)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
            models);
  }

  public Toolbox toolbox() {
    return toolbox;
  }

  /** {@code media} decodes the pictures that are searched with. */
  public Embedder embedder(MediaReader media) {
    return new QueryEmbedder(this::embed, pictureEncoders, media);
  }

  /** A text's vector, as an {@code embed} output with that model makes it. */
  public float[] embed(Model model, String text) {
    return encoders.use(model, encoder -> encoder.embed(List.of(text)).get(0));
  }
}
