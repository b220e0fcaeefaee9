package dev.reprise.inference.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;

/** Activations in eight bits. Both parts are graph values, and their product is the original. */
public record Quantized(String bytes, String step) {
  private static final int UNSIGNED_ZERO = 128;

  /**
   * Unsigned bytes around {@link #unsignedZero}, with a step for each row. One step for a whole
   * tensor would let a row depend on its batch, and triples the error of Whisper's encoder.
   */
  static Quantized rows(Graph graph, String input) {
    return of(graph, input, Byte.MAX_VALUE, unsignedZero(graph), -1);
  }

  /** Signed bytes up to {@code limit}, with one step for all values along the given axes. */
  public static Quantized signed(Graph graph, String input, int limit, long... axes) {
    return of(graph, input, limit, graph.scalar(DataType.INT8, 0), axes);
  }

  static String unsignedZero(Graph graph) {
    return graph.scalar(DataType.UINT8, UNSIGNED_ZERO);
  }

  private static Quantized of(Graph graph, String input, int limit, String zero, long... axes) {
    String peak = graph.op("ReduceMax", graph.op("Abs", input), graph.longs(axes));
    String step =
        graph.op("Mul", graph.op("Add", peak, graph.scalar(1e-12f)), graph.scalar(1f / limit));
    return new Quantized(
        graph.op("QuantizeLinear", graph.op("Div", input, step), graph.scalar(1), zero), step);
  }
}
