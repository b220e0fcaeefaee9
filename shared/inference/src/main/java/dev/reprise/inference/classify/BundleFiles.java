package dev.reprise.inference.classify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Times;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.ReadyGraph;
import dev.reprise.inference.runtime.Batches;
import dev.reprise.inference.vision.PictureSettings;
import dev.reprise.inference.vision.Preprocessing;
import dev.reprise.inference.vision.Resizing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A user's own classifier: a graph, and a config that says what it takes and gives. */
public final class BundleFiles implements ReadyGraph {
  static final String SOUND_GRAPH = "sound";

  private static final String GRAPH_FILE = "model.onnx";
  private static final int DEFAULT_BATCH = 8;
  private static final int LARGEST_SIDE = 4096;

  @Override
  public List<String> files() {
    return List.of(Config.FILE, GRAPH_FILE);
  }

  @Override
  public void install(Path source, Path target) throws IOException {
    Config config = Config.read(source.resolve(Config.FILE));
    boolean takesPixels = choice(config, "input", "pixels", "waveform").equals("pixels");
    String activation = choice(config, "activation", "softmax", "sigmoid", "none");
    Bundle bundle =
        new Bundle(
            labels(config),
            Bundle.Activation.valueOf(activation.toUpperCase(Locale.ROOT)),
            takesPixels ? null : waveform(config));
    if (takesPixels) {
      int batch = (int) number(config, "batch", DEFAULT_BATCH, 1, Batches.MOST);
      new PictureSettings(preprocessing(config), bundle.labels(), batch).write(target);
    }
    String graph = takesPixels ? PictureSettings.GRAPH : SOUND_GRAPH;
    Files.copy(source.resolve(GRAPH_FILE), target.resolve(graph + ".onnx"));
    Files.write(target.resolve(Bundle.FILE), Json.bytes(bundle));
  }

  private static List<String> labels(Config config) {
    List<String> labels = config.get("labels").valueStream().map(JsonNode::asText).toList();
    config.require(
        !labels.isEmpty()
            && labels.stream().filter(label -> !label.isBlank()).distinct().count()
                == labels.size(),
        "needs a list of different labels");
    return labels;
  }

  private static Preprocessing preprocessing(Config config) {
    JsonNode size = config.get("size");
    int width = size.isArray() ? size.path(0).asInt() : size.asInt();
    int height = size.isArray() ? size.path(1).asInt() : size.asInt();
    config.require(
        Math.min(width, height) > 0 && Math.max(width, height) <= LARGEST_SIDE,
        "needs a size such as 224, or [320, 240]");
    int shortSide = (int) number(config, "crop_from", 0, Math.max(width, height), 2 * LARGEST_SIDE);
    List<Float> deviation = Preprocessing.channels(config, "deviation");
    config.require(Collections.min(deviation) > 0, "needs a deviation above zero");
    return new Preprocessing(
        new Resizing(shortSide, 0, width, height, /* cubic= */ false),
        Preprocessing.channels(config, "mean"),
        deviation);
  }

  private static Bundle.Waveform waveform(Config config) {
    config.get("rate");
    config.get("longest_seconds");
    return new Bundle.Waveform(
        (int) number(config, "rate", 0, 1000, 192_000),
        Math.round(number(config, "longest_seconds", 0, 0.1, 600) * Times.SECOND_NS),
        (float) number(config, "mean", 0, -1, 1),
        (float) number(config, "deviation", 1, 1e-6, 1e6));
  }

  private static String choice(Config config, String field, String... choices) {
    String chosen = config.get(field).asText();
    config.require(
        List.of(choices).contains(chosen),
        "needs %s as its %s".formatted(String.join(" or ", choices), field));
    return chosen;
  }

  private static double number(
      Config config, String field, double otherwise, double least, double most) {
    JsonNode value = config.json().path(field);
    config.require(
        value.isMissingNode()
            || (value.isNumber() && value.asDouble() >= least && value.asDouble() <= most),
        "needs a number from %s to %s as its %s".formatted(least, most, field));
    return value.asDouble(otherwise);
  }
}
