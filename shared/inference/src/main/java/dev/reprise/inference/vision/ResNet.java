package dev.reprise.inference.vision;

import dev.reprise.inference.graph.Filter;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Int8Convolutions;
import dev.reprise.inference.graph.Safetensors;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The convolutional body of ResNet, alone or in DETR. */
final class ResNet {
  /** Where a checkpoint keeps the body's filters. Stages, blocks and steps count from zero. */
  interface Names {
    Filter stem();

    /** Empty beyond the last stage, block or step. */
    Optional<Filter> step(int stage, int block, int step);

    Optional<Filter> shortcut(int stage, int block);
  }

  private interface Convolutions {
    String apply(String input, Filter filter, int stride, int stage);
  }

  private static final int LAST_STAGE = 3;

  private final Graph graph;
  private final Names names;

  ResNet(Graph graph, Names names) {
    this.graph = graph;
    this.names = names;
  }

  /**
   * In eight bits only where that costs least accuracy: the wide kernels after the first stage, and
   * all the last stage. For one picture. Gives {@code [1, channel, height / 32, width / 32]}.
   */
  String closeFeatures(String pixels) {
    Int8Convolutions int8 = new Int8Convolutions(graph);
    return stages(
        stem(pixels),
        (input, filter, stride, stage) ->
            stage == 0 || (stage < LAST_STAGE && filter.kernel().shape().get(2) == 1)
                ? filter.apply(graph, input, stride)
                : graph.transpose(int8.apply(channelsLast(input), filter, stride), 0, 3, 1, 2));
  }

  /** In eight bits, for one picture. Gives {@code [1, height / 32, width / 32, channel]}. */
  String int8Features(String pixels) {
    Int8Convolutions int8 = new Int8Convolutions(graph);
    return stages(
        channelsLast(stem(pixels)),
        (input, filter, stride, stage) -> int8.apply(input, filter, stride));
  }

  private String channelsLast(String input) {
    return graph.transpose(input, 0, 2, 3, 1);
  }

  private String stem(String pixels) {
    return graph
        .node("MaxPool", graph.op("Relu", names.stem().apply(graph, pixels, 2)))
        .withList("kernel_shape", 3, 3)
        .withList("strides", 2, 2)
        .withList("pads", 1, 1, 1, 1)
        .result();
  }

  private String stages(String stem, Convolutions convolutions) {
    String stream = stem;
    for (int stage = 0; names.step(stage, 0, 0).isPresent(); stage++) {
      for (int block = 0; names.step(stage, block, 0).isPresent(); block++) {
        stream = block(stream, stage, block, convolutions);
      }
    }
    return stream;
  }

  private String block(String input, int stage, int block, Convolutions convolutions) {
    int stride = stage > 0 && block == 0 ? 2 : 1;
    List<Filter> steps =
        IntStream.range(0, 3).boxed().flatMap(i -> names.step(stage, block, i).stream()).toList();
    // The stride belongs to the first wide kernel: the middle one of three, or the first of two.
    int striding = steps.size() - 2;
    String branch = input;
    for (int i = 0; i < steps.size(); i++) {
      String active = i == 0 ? branch : graph.op("Relu", branch);
      branch = convolutions.apply(active, steps.get(i), i == striding ? stride : 1, stage);
    }
    String shortcut =
        names
            .shortcut(stage, block)
            .map(filter -> convolutions.apply(input, filter, stride, stage))
            .orElse(input);
    return graph.op("Relu", graph.op("Add", branch, shortcut));
  }

  /** The names that {@code transformers} gives. */
  record OwnNames(Safetensors weights, String prefix) implements Names {
    @Override
    public Filter stem() {
      String module = prefix + "embedder.embedder";
      return Filter.normed(weights, module + ".convolution", module + ".normalization");
    }

    @Override
    public Optional<Filter> step(int stage, int block, int step) {
      return filter(stage, block, "layer." + step);
    }

    @Override
    public Optional<Filter> shortcut(int stage, int block) {
      return filter(stage, block, "shortcut");
    }

    private Optional<Filter> filter(int stage, int block, String name) {
      String module = prefix + "encoder.stages." + stage + ".layers." + block + "." + name;
      return find(weights, module + ".convolution", module + ".normalization");
    }
  }

  /** The names that {@code timm} gives. */
  record TimmNames(Safetensors weights, String prefix) implements Names {
    @Override
    public Filter stem() {
      return Filter.normed(weights, prefix + "conv1", prefix + "bn1");
    }

    @Override
    public Optional<Filter> step(int stage, int block, int step) {
      String module = module(stage, block);
      return find(weights, module + "conv" + (step + 1), module + "bn" + (step + 1));
    }

    @Override
    public Optional<Filter> shortcut(int stage, int block) {
      String module = module(stage, block);
      return find(weights, module + "downsample.0", module + "downsample.1");
    }

    private String module(int stage, int block) {
      return prefix + "layer" + (stage + 1) + "." + block + ".";
    }
  }

  private static Optional<Filter> find(Safetensors weights, String convolution, String norm) {
    return weights.has(convolution + ".weight")
        ? Optional.of(Filter.normed(weights, convolution, norm))
        : Optional.empty();
  }
}
