package dev.reprise.inference;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.inference.classify.Bundle;
import dev.reprise.inference.classify.BundleFiles;
import dev.reprise.inference.graph.Architecture;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.ReadyGraph;
import dev.reprise.inference.graph.Safetensors;
import dev.reprise.inference.ocr.PaddleFiles;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.SaturationProbe;
import dev.reprise.inference.speech.WhisperArchitecture;
import dev.reprise.inference.text.BertArchitecture;
import dev.reprise.inference.text.ClassifierArchitecture;
import dev.reprise.inference.vision.ClipArchitecture;
import dev.reprise.inference.vision.DetrArchitecture;
import dev.reprise.inference.vision.DinoArchitecture;
import dev.reprise.inference.vision.ResNetArchitecture;
import dev.reprise.inference.vision.VitArchitecture;
import dev.reprise.inference.voice.VoiceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The families of models that can be prepared, by the {@code model_type} in their config. */
final class Architectures {
  private static final String TYPE = "model_type";

  private static final Map<String, Architecture> BUILT =
      Map.of(
          WhisperArchitecture.MODEL_TYPE, new WhisperArchitecture(),
          BertArchitecture.MODEL_TYPE, new BertArchitecture(),
          DinoArchitecture.MODEL_TYPE, new DinoArchitecture(),
          VitArchitecture.MODEL_TYPE, new VitArchitecture(),
          ResNetArchitecture.MODEL_TYPE, new ResNetArchitecture(),
          DetrArchitecture.MODEL_TYPE, new DetrArchitecture(),
          ClipArchitecture.MODEL_TYPE, new ClipArchitecture());

  private static final Map<String, ReadyGraph> READY =
      Map.of(
          Bundle.MODEL_TYPE,
          new BundleFiles(),
          PaddleFiles.FINDER.type(),
          PaddleFiles.FINDER,
          PaddleFiles.READER.type(),
          PaddleFiles.READER,
          VoiceFiles.SEGMENTER.type(),
          VoiceFiles.SEGMENTER,
          VoiceFiles.ENCODER.type(),
          VoiceFiles.ENCODER);

  private Architectures() {}

  /** Stands in for the config of a model that is published without one, and known by its name. */
  static Optional<Config> implied(String name) {
    return PaddleFiles.named(name)
        .map(PaddleFiles::type)
        .or(() -> VoiceFiles.named(name).map(VoiceFiles::type))
        .map(type -> new Config(name, Json.tree(Map.of(TYPE, type))));
  }

  /** All published files that make up the model with this config. */
  static List<String> files(Config config) {
    ReadyGraph ready = READY.get(type(config));
    return ready != null
        ? ready.files()
        : Stream.concat(Stream.of(Config.FILE, Safetensors.FILE), built(config).files().stream())
            .toList();
  }

  /** Fills the empty folder {@code target}, so that it opens as a {@link PreparedModel}. */
  static void build(String name, Path source, String generation, Path target) throws IOException {
    Config config = ModelFolder.config(name, source);
    ReadyGraph ready = READY.get(type(config));
    if (ready != null) {
      ready.install(source, target);
    } else {
      try (Safetensors weights = Safetensors.open(source.resolve(Safetensors.FILE))) {
        built(config).build(source, weights, target);
      }
    }
    SaturationProbe.build(target);
    PreparedModel.seal(target, type(config), generation);
  }

  private static Architecture built(Config config) {
    Optional<ClassifierArchitecture> classifier = ClassifierArchitecture.of(config);
    if (classifier.isPresent()) {
      return classifier.get();
    }
    Set<String> known = new TreeSet<>(BUILT.keySet());
    known.add(Bundle.MODEL_TYPE);
    config.require(
        BUILT.containsKey(type(config)),
        "is of type %s, which is not one of %s".formatted(config.get(TYPE), known));
    return requireNonNull(BUILT.get(type(config)));
  }

  private static String type(Config config) {
    return ClassifierArchitecture.of(config)
        .map(ClassifierArchitecture::type)
        .orElseGet(() -> config.get(TYPE).asText());
  }
}
