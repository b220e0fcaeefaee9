package dev.reprise.inference;

import static java.util.Objects.requireNonNull;

import dev.reprise.inference.graph.Architecture;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Safetensors;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.SaturationProbe;
import dev.reprise.inference.speech.WhisperArchitecture;
import dev.reprise.inference.text.BertArchitecture;
import dev.reprise.inference.vision.ClipArchitecture;
import dev.reprise.inference.vision.DetrArchitecture;
import dev.reprise.inference.vision.DinoArchitecture;
import dev.reprise.inference.vision.ResNetArchitecture;
import dev.reprise.inference.vision.VitArchitecture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The families of models that can be built, by the {@code model_type} in their config. */
final class Architectures {
  private static final Map<String, Architecture> BY_TYPE =
      new TreeMap<>(
          Map.of(
              WhisperArchitecture.MODEL_TYPE, new WhisperArchitecture(),
              BertArchitecture.MODEL_TYPE, new BertArchitecture(),
              DinoArchitecture.MODEL_TYPE, new DinoArchitecture(),
              VitArchitecture.MODEL_TYPE, new VitArchitecture(),
              ResNetArchitecture.MODEL_TYPE, new ResNetArchitecture(),
              DetrArchitecture.MODEL_TYPE, new DetrArchitecture(),
              ClipArchitecture.MODEL_TYPE, new ClipArchitecture()));

  private Architectures() {}

  /** All published files that make up the model with this config. */
  static List<String> files(Config config) {
    return Stream.concat(Stream.of(Config.FILE, Safetensors.FILE), of(config).files().stream())
        .toList();
  }

  /** Fills the empty folder {@code target}, so that it opens as a {@link PreparedModel}. */
  static void build(Path source, String generation, Path target) throws IOException {
    Config config = Config.read(source.resolve(Config.FILE));
    try (Safetensors weights = Safetensors.open(source.resolve(Safetensors.FILE))) {
      of(config).build(source, weights, target);
    }
    SaturationProbe.build(target);
    PreparedModel.seal(target, type(config), generation);
  }

  private static Architecture of(Config config) {
    config.require(
        BY_TYPE.containsKey(type(config)),
        "is of type %s, which is not one of %s"
            .formatted(config.get("model_type"), BY_TYPE.keySet()));
    return requireNonNull(BY_TYPE.get(type(config)));
  }

  private static String type(Config config) {
    return config.get("model_type").asText();
  }
}
