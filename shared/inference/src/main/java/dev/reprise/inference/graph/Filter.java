package dev.reprise.inference.graph;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A convolution's weights: a kernel of {@code [out, in, height, width]}, and a bias. */
public record Filter(Tensor kernel, Tensor bias) {
  private static final float BATCH_NORM_EPSILON = 1e-5f;

  /** A convolution and the batch norm after it, as one. */
  public static Filter normed(Safetensors weights, String convolution, String norm) {
    Tensor kernel = weights.tensor(convolution + ".weight");
    float[] gains = weights.tensor(norm + ".weight").values();
    float[] bias = weights.tensor(norm + ".bias").values();
    float[] means = weights.tensor(norm + ".running_mean").values();
    float[] variances = weights.tensor(norm + ".running_var").values();
    for (int channel = 0; channel < gains.length; channel++) {
      gains[channel] /= (float) Math.sqrt(variances[channel] + BATCH_NORM_EPSILON);
      bias[channel] -= means[channel] * gains[channel];
    }
    IntFunction<float[]> scaled =
        channel -> {
          float[] row = kernel.row(channel);
          for (int i = 0; i < row.length; i++) {
            row[i] *= gains[channel];
          }
          return row;
        };
    return new Filter(new Tensor(kernel.shape(), scaled), Tensor.of(bias, bias.length));
  }

  /** In floating point, over {@code [batch, channel, ...]}, padded by half the kernel. */
  public String apply(Graph graph, String input, int stride) {
    List<Integer> sizes = kernel.shape().subList(2, kernel.shape().size());
    return graph
        .node("Conv", input, graph.floats(kernel), graph.floats(bias))
        .withList("strides", sizes.stream().mapToLong(unused -> stride).toArray())
        .withList(
            "pads",
            Stream.concat(sizes.stream(), sizes.stream()).mapToLong(size -> size / 2).toArray())
        .result();
  }
}
