package dev.reprise.inference.graph;

import java.util.List;

/** Attention a head at a time, so that one head's scores stay in the processor's cache. */
record Int8Attention(int heads, int headWidth) implements Attention {
  /**
   * Keys and values get seven bits. ONNX Runtime's remedy for saturation on processors without VNNI
   * covers only constant matrices, and with seven bits nothing can saturate.
   */
  private static final int LIMIT = 63;

  @Override
  public String apply(Graph graph, String query, String key, String value) {
    List<String> queries = byHead(graph, query);
    List<String> keys = byHead(graph, key);
    List<String> values = byHead(graph, value);
    String[] results = new String[heads];
    for (int head = 0; head < heads; head++) {
      String weights = graph.op("Softmax", scores(graph, queries.get(head), keys.get(head)));
      results[head] = mix(graph, weights, values.get(head));
    }
    String joined = graph.node("Concat", results).with("axis", 1).result();
    return graph.reshape(joined, 1, -1, (long) heads * headWidth);
  }

  private List<String> byHead(Graph graph, String input) {
    return graph.split(graph.reshape(input, -1, (long) heads * headWidth), 1, heads);
  }

  private String scores(Graph graph, String query, String key) {
    Quantized keys = Quantized.signed(graph, key, LIMIT, 1);
    String steps = graph.op("Mul", keys.step(), graph.scalar((float) (1 / Math.sqrt(headWidth))));
    return graph
        .fused(
            "DynamicQuantizeMatMul",
            query,
            graph.transpose(keys.bytes(), 1, 0),
            graph.reshape(steps, -1))
        .result();
  }

  /** Weights are never negative, so each row's use all 255 steps. */
  private static String mix(Graph graph, String weights, String value) {
    Quantized values = Quantized.signed(graph, value, LIMIT, 0);
    String step =
        graph.op("Mul", graph.op("ReduceMax", weights, graph.longs(1)), graph.scalar(1f / 255));
    String bytes =
        graph.node("QuantizeLinear", weights, graph.reshape(step, -1)).with("axis", 0).result();
    String product =
        graph
            .fused(
                "MatMulIntegerToFloat",
                bytes,
                values.bytes(),
                graph.scalar(1),
                graph.reshape(values.step(), -1))
            .result();
    return graph.op("Mul", product, step);
  }
}
