package dev.reprise.inference.vision;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.output.Picture;
import dev.reprise.inference.graph.Config;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;

/** From pictures to a model's input. The mean and deviation are of values from 0 to 1. */
public record Preprocessing(Resizing resizing, List<Float> mean, List<Float> deviation) {
  static final String FILE = "preprocessor_config.json";

  private static final int PILLOW_BICUBIC = 3;
  private static final int LARGEST_UNCROPPED_CONVNEXT = 384;

  /** Reads the settings of an image processor of {@code transformers}. */
  static Preprocessing read(Path source) throws IOException {
    Config config = Config.read(source.resolve(FILE));
    config.expect("do_resize", "true");
    config.expect("do_rescale", "true");
    config.expect("do_normalize", "true");
    return new Preprocessing(
        resizing(config), channels(config, "image_mean"), channels(config, "image_std"));
  }

  private static Resizing resizing(Config config) {
    JsonNode json = config.json();
    JsonNode size = config.get("size");
    boolean cubic = json.path("resample").asInt() == PILLOW_BICUBIC;
    int side = size.path("shortest_edge").asInt(size.asInt());
    Resizing resizing;
    if (json.path("do_center_crop").asBoolean()) {
      JsonNode crop = config.get("crop_size");
      resizing = new Resizing(side, 0, extent(crop, "width"), extent(crop, "height"), cubic);
    } else if (json.has("crop_pct")) {
      int scaled =
          side < LARGEST_UNCROPPED_CONVNEXT ? (int) (side / json.get("crop_pct").asDouble()) : 0;
      resizing = new Resizing(scaled, 0, side, side, cubic);
    } else if (size.has("longest_edge") || json.has("max_size")) {
      int longSide = size.path("longest_edge").asInt(json.path("max_size").asInt());
      resizing = new Resizing(side, longSide, 0, 0, cubic);
    } else {
      resizing = new Resizing(0, 0, extent(size, "width"), extent(size, "height"), cubic);
    }
    config.require(
        Math.min(resizing.width(), resizing.height()) > 0
            || Math.min(resizing.shortSide(), resizing.longSide()) > 0,
        "has an unusable size");
    return resizing;
  }

  private static int extent(JsonNode size, String side) {
    return size.path(side).asInt(size.asInt());
  }

  /** A list of three numbers. */
  public static List<Float> channels(Config config, String field) {
    JsonNode values = config.get(field);
    config.require(
        values.size() == Resampler.CHANNELS && values.valueStream().allMatch(JsonNode::isNumber),
        "needs three numbers as its " + field);
    return values.valueStream().map(JsonNode::floatValue).toList();
  }

  /** Appends a picture that has its final size, a channel at a time. */
  void write(Picture pixels, FloatBuffer target) {
    for (int channel = 0; channel < Resampler.CHANNELS; channel++) {
      writeChannel(pixels, channel, mean.get(channel), deviation.get(channel), target);
    }
  }

  public static void writeChannel(
      Picture pixels, int channel, float mean, float deviation, FloatBuffer target) {
    byte[] rgb = pixels.rgb();
    for (int i = channel; i < rgb.length; i += Resampler.CHANNELS) {
      target.put(((rgb[i] & 0xff) / 255f - mean) / deviation);
    }
  }
}
