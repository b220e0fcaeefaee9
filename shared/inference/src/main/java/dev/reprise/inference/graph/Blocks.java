package dev.reprise.inference.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * The layers that architectures are made of. Each takes the name of a PyTorch module, and reads
 * that module's {@code weight} and {@code bias}. Activations are {@code [batch, position, width]}.
 */
public final class Blocks {
  /** The result of {@link #addAndNorm}. */
  public record Residual(String sum, String normed) {}

  private final Graph graph;
  private final Safetensors weights;
  private final float normEpsilon;

  public Blocks(Graph graph, Safetensors weights, float normEpsilon) {
    this.graph = graph;
    this.weights = weights;
    this.normEpsilon = normEpsilon;
  }

  /** Several modules of one shape become one product, with their results side by side. */
  public String linear(String input, String... modules) {
    Tensor weight = Tensor.stack(Stream.of(modules).map(this::weight).toList());
    String bias = graph.floats(Tensor.stack(Stream.of(modules).map(this::bias).toList()).values());
    Int8Matrix matrix = Int8Matrix.transposed(weight);
    Quantized rows = Quantized.rows(graph, input);
    String product =
        graph
            .fused(
                "MatMulIntegerToFloat",
                rows.bytes(),
                graph.bytes(matrix.values(), weight.columns(), weight.rows()),
                graph.scalar(1),
                graph.floats(matrix.scales()),
                Quantized.unsignedZero(graph),
                // ONNX Runtime's remedy for saturation needs a zero point of the matrix's own.
                graph.unsharedScalar(DataType.INT8, 0))
            .result();
    return graph.op("Add", graph.op("Mul", product, rows.step()), bias);
  }

  /** The same in floating point, for a small last layer whose errors nothing would even out. */
  public String exactLinear(String input, String module) {
    String matrix = graph.transpose(graph.floats(weight(module)), 1, 0);
    return graph.op("Add", graph.op("MatMul", input, matrix), graph.floats(bias(module)));
  }

  /** Rows of a table that is stored in eight bits. */
  public String embedding(String ids, String module) {
    Tensor table = weight(module);
    Int8Matrix matrix = Int8Matrix.of(table);
    String rows =
        graph.op("Gather", graph.bytes(matrix.values(), table.rows(), table.columns()), ids);
    return graph.op(
        "Mul",
        graph.node("Cast", rows).with("to", DataType.FLOAT_VALUE).result(),
        graph.op("Gather", graph.floats(Tensor.of(matrix.scales(), table.rows(), 1)), ids));
  }

  /** Rows of a table that is kept as published. */
  public String exactEmbedding(String ids, String module) {
    return graph.op("Gather", graph.floats(weight(module)), ids);
  }

  /** As many of a table's first rows as one sequence has ids. */
  public String positions(String ids, String module) {
    return graph.op(
        "Slice",
        graph.floats(weight(module)),
        graph.longs(0),
        graph.node("Shape", ids).with("start", 1).result());
  }

  public String norm(String input, String module) {
    return graph
        .node("LayerNormalization", input, graph.floats(weight(module)), graph.floats(bias(module)))
        .with("epsilon", normEpsilon)
        .result();
  }

  /** A residual connection and the layer norm after it; fused, they are five times as fast. */
  public Residual addAndNorm(String input, String branch, String module) {
    List<String> results =
        graph
            .fused(
                "SkipLayerNormalization",
                input,
                branch,
                graph.floats(weight(module)),
                graph.floats(bias(module)))
            .with("epsilon", normEpsilon)
            .results(4);
    return new Residual(results.get(3), results.get(0));
  }

  /** Every position attends to every other. The modules are the four projections. */
  public String selfAttention(
      String input, Attention attention, String query, String key, String value, String output) {
    return linear(
        attention.apply(graph, linear(input, query), linear(input, key), linear(input, value)),
        output);
  }

  public String feedForward(String input, String expand, String contract) {
    return linear(gelu(linear(input, expand)), contract);
  }

  public String gelu(String input) {
    return graph.fused("Gelu", input).result();
  }

  /** Over {@code [batch, channel, ...]} with any number of axes, padded by half the kernel. */
  public String convolution(String input, String module, int stride) {
    return new Filter(weight(module), bias(module)).apply(graph, input, stride);
  }

  /** From {@code [batch, channel, height, width]} to a position for each square patch. */
  public String patches(String pixels, String module) {
    Tensor kernel = weight(module);
    long size = kernel.shape().get(2);
    String grid =
        graph
            .node("Conv", pixels, graph.floats(kernel), graph.floats(bias(module)))
            .withList("strides", size, size)
            .result();
    return graph.transpose(graph.reshape(grid, 0, 0, -1), 0, 2, 1);
  }

  public Tensor weight(String module) {
    return weights.tensor(module + ".weight");
  }

  private Tensor bias(String module) {
    if (weights.has(module + ".bias")) {
      return weights.tensor(module + ".bias");
    }
    int rows = weight(module).rows();
    return Tensor.of(new float[rows], rows);
  }
}
