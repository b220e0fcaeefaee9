package dev.reprise.inference.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Attention for a head and a few hundred queries at a time, so that the scores stay in cache. */
record Int8Attention(int heads, int headWidth, int positions) implements Attention {
  private static final int QUERIES_PER_BLOCK = 300;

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
    List<String> results =
        IntStream.range(0, heads)
            .mapToObj(head -> head(graph, queries.get(head), keys.get(head), values.get(head)))
            .toList();
    return graph.reshape(graph.concat(results, 1), 1, positions, -1);
  }

  private List<String> byHead(Graph graph, String input) {
    return graph.split(graph.reshape(input, positions, -1), 1, heads);
  }

  private String head(Graph graph, String query, String key, String value) {
    Quantized keys = Quantized.signed(graph, key, LIMIT, 1);
    String keyBytes = graph.transpose(keys.bytes(), 1, 0);
    String softening = graph.scalar((float) (1 / Math.sqrt(headWidth)));
    String keySteps = graph.reshape(graph.op("Mul", keys.step(), softening), -1);
    Quantized values = Quantized.signed(graph, value, LIMIT, 0);
    String valueSteps = graph.reshape(values.step(), -1);
    List<String> results = new ArrayList<>();
    for (String block : graph.split(query, 0, Math.max(1, positions / QUERIES_PER_BLOCK))) {
      String scores = graph.fused("DynamicQuantizeMatMul", block, keyBytes, keySteps).result();
      results.add(mix(graph, graph.op("Softmax", scores), values.bytes(), valueSteps));
    }
    return graph.concat(results, 0);
  }

  /** Weights are never negative, so those of each row use all 255 steps. */
  private static String mix(Graph graph, String weights, String valueBytes, String valueSteps) {
    String step =
        graph.op("Mul", graph.op("ReduceMax", weights, graph.longs(1)), graph.scalar(1f / 255));
    String bytes =
        graph.node("QuantizeLinear", weights, graph.reshape(step, -1)).with("axis", 0).result();
    String product =
        graph
            .fused("MatMulIntegerToFloat", bytes, valueBytes, graph.scalar(1), valueSteps)
            .result();
    return graph.op("Mul", product, step);
  }
}
