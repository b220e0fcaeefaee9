package dev.reprise.inference.graph;

/** Ways for each position of one sequence to attend to all. Values are [1, position, width]. */
public interface Attention {
  String apply(Graph graph, String query, String key, String value);

  /** One fused operator in floating point: the best for up to a few hundred positions. */
  static Attention fused(int heads) {
    return (graph, query, key, value) ->
        graph.fused("MultiHeadAttention", query, key, value).with("num_heads", heads).result();
  }

  /** The same, with each position blind to those after it. */
  static Attention causal(int heads) {
    return (graph, query, key, value) ->
        graph
            .fused("MultiHeadAttention", query, key, value)
            .with("num_heads", heads)
            .with("unidirectional", 1)
            .result();
  }

  /** Both products in eight bits: twice as fast at 1,500 positions. */
  static Attention int8(int heads, int headWidth, int positions) {
    return new Int8Attention(heads, headWidth, positions);
  }
}
