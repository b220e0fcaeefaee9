package dev.reprise.inference.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Convolutions as eight-bit matrix products, over {@code [1, height, width, channel]}. A whole
 * activation has one scale, so a graph made of these must take one picture at a time.
 */
public final class Int8Convolutions {
  private final Graph graph;
  private final Map<String, List<String>> quantized = new HashMap<>();

  public Int8Convolutions(Graph graph) {
    this.graph = graph;
  }

  /** Padded by half the kernel, which is square. */
  public String apply(String input, Filter filter, int stride) {
    List<String> parts =
        quantized.computeIfAbsent(
            input, unused -> graph.node("DynamicQuantizeLinear", input).results(3));
    String zero = parts.get(2);
    Tensor kernel = channelsLast(filter.kernel());
    Int8Matrix matrix = Int8Matrix.transposed(kernel);
    return graph
        .fused(
            "MatMulIntegerToFloat",
            patches(parts.get(0), zero, filter.kernel().shape().get(2), stride),
            graph.bytes(matrix.values(), kernel.columns(), kernel.rows()),
            parts.get(1),
            graph.floats(matrix.scales()),
            zero,
            graph.unsharedScalar(DataType.INT8, 0),
            graph.floats(filter.bias()))
        .result();
  }

  /** Gives each position the channels of all the positions that the kernel covers there. */
  private String patches(String bytes, String zero, int size, int stride) {
    if (size == 1 && stride == 1) {
      return bytes;
    }
    long pad = size / 2;
    String padded = graph.op("Pad", bytes, graph.longs(0, pad, pad, 0, 0, pad, pad, 0), zero);
    List<String> shifted = new ArrayList<>();
    for (int down = 0; down < size; down++) {
      for (int across = 0; across < size; across++) {
        shifted.add(
            graph.op(
                "Slice",
                padded,
                graph.longs(down, across),
                graph.longs(end(down, size), end(across, size)),
                graph.longs(1, 2),
                graph.longs(stride, stride)));
      }
    }
    return graph.concat(shifted, 3);
  }

  private static long end(int shift, int size) {
    return shift == size - 1 ? Integer.MAX_VALUE : shift - (size - 1);
  }

  private static Tensor channelsLast(Tensor kernel) {
    int channels = kernel.shape().get(1);
    int taps = kernel.columns() / channels;
    return new Tensor(
        List.of(kernel.rows(), kernel.columns()),
        row -> {
          float[] published = kernel.row(row);
          float[] reordered = new float[published.length];
          for (int i = 0; i < published.length; i++) {
            reordered[i % taps * channels + i / taps] = published[i];
          }
          return reordered;
        });
  }
}
