package dev.reprise.inference.speech;

import static dev.reprise.inference.graph.Graph.NONE;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.inference.graph.Blocks;
import dev.reprise.inference.graph.Blocks.Residual;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Safetensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * One token for each row of a batch, each row at its own position. {@code GroupQueryAttention}
 * works on the caches in place, provided that each is also bound as its {@link #updated} output.
 */
final class DecoderGraph {
  static final String NAME = "decoder";
  static final String TOKENS = "tokens";
  static final String POSITIONS = "positions";

  /** The likeliest text token that is not suppressed. */
  static final String BEST_TEXT = "best_text";

  /** Probabilities: of the best text token, then of each special token. */
  static final String ODDS = "odds";

  /** For each frame, the attention of the heads that follow the speech, summed. */
  static final String ALIGNMENT = "alignment";

  private static final int AFTER_SOFTMAX = 2;

  private final Graph graph;
  private final Blocks blocks;
  private final WhisperSettings settings;
  private final List<String> audioAttention = new ArrayList<>();

  DecoderGraph(Graph graph, Safetensors weights, WhisperSettings settings) {
    this.graph = graph;
    this.blocks = new Blocks(graph, weights, WhisperArchitecture.NORM_EPSILON);
    this.settings = settings;
  }

  /** The keys and values of earlier tokens, numbered as in {@link EncoderGraph#audio}. */
  static String history(int index) {
    return "history" + index;
  }

  static String updated(String cache) {
    return cache + "_updated";
  }

  void build(Config generation) {
    String tokens = graph.input(TOKENS, DataType.INT32, -1, 1);
    String positions = graph.input(POSITIONS, DataType.INT32, -1);
    int caches = 2 * settings.layers();
    List<String> scales =
        graph.split(
            graph.input(EncoderGraph.SCALES, DataType.FLOAT, -1, caches, settings.width()),
            1,
            caches);
    String stream = blocks.embedding(tokens, "model.decoder.embed_tokens");
    String branch =
        blocks.exactEmbedding(graph.reshape(positions, -1, 1), "model.decoder.embed_positions");
    for (int index = 0; index < settings.layers(); index++) {
      String layer = "model.decoder.layers." + index;
      Residual first = blocks.addAndNorm(stream, branch, layer + ".self_attn_layer_norm");
      branch = attendToHistory(first.normed(), layer + ".self_attn", index);
      Residual second = blocks.addAndNorm(first.sum(), branch, layer + ".encoder_attn_layer_norm");
      branch = attendToAudio(second.normed(), layer + ".encoder_attn", index, scales);
      Residual third = blocks.addAndNorm(second.sum(), branch, layer + ".final_layer_norm");
      stream = third.sum();
      branch = blocks.feedForward(third.normed(), layer + ".fc1", layer + ".fc2");
    }
    String states = blocks.addAndNorm(stream, branch, "model.decoder.layer_norm").normed();
    odds(blocks.linear(states, "model.decoder.embed_tokens"), generation);
    alignment(generation);
  }

  private String attendToHistory(String input, String module, int layer) {
    String packed =
        blocks.linear(input, module + ".q_proj", module + ".k_proj", module + ".v_proj");
    String keys = cache(history(2 * layer), DataType.FLOAT);
    String values = cache(history(2 * layer + 1), DataType.FLOAT);
    // The whole cache's length, not the longest row's, so that no row affects another's arithmetic.
    String capacity =
        graph
            .node("Cast", graph.node("Shape", keys).with("start", 2).with("end", 3).result())
            .with("to", DataType.INT32_VALUE)
            .result();
    Graph.Node attention =
        graph.fused("GroupQueryAttention", packed, NONE, NONE, keys, values, POSITIONS, capacity);
    return blocks.linear(inPlace(attention, keys, values).get(0), module + ".out_proj");
  }

  /** The caches' scales differ by row, so they are applied to the query and to the result. */
  private String attendToAudio(String input, String module, int layer, List<String> scales) {
    String query = graph.op("Mul", blocks.linear(input, module + ".q_proj"), scales.get(2 * layer));
    String nothingNew = graph.slice(query, 1, 0, 0);
    String keys = cache(EncoderGraph.audio(2 * layer), DataType.INT8);
    String values = cache(EncoderGraph.audio(2 * layer + 1), DataType.INT8);
    String lastFrames =
        graph.op(
            "Expand",
            graph.scalar(DataType.INT32, WhisperSettings.FRAMES - 1),
            graph.op("Shape", POSITIONS));
    String frames = graph.scalar(DataType.INT32, WhisperSettings.FRAMES);
    List<String> inputs =
        new ArrayList<>(List.of(query, nothingNew, nothingNew, keys, values, lastFrames, frames));
    inputs.addAll(Collections.nCopies(5, NONE));
    inputs.addAll(Collections.nCopies(2, graph.floats(1)));
    Graph.Node attention =
        graph
            .fused("GroupQueryAttention", inputs.toArray(String[]::new))
            .with("k_quant_type", "PER_TENSOR")
            .with("v_quant_type", "PER_TENSOR")
            .with("kv_cache_bit_width", Byte.SIZE);
    List<String> results = inPlace(attention, keys, values);
    audioAttention.add(results.get(3));
    return blocks.linear(
        graph.op("Mul", results.get(0), scales.get(2 * layer + 1)), module + ".out_proj");
  }

  private String cache(String name, DataType type) {
    return graph.input(name, type, -1, settings.heads(), -1, settings.headWidth());
  }

  /** Asking for the attention weights also selects the kernel that is quicker for one token. */
  private List<String> inPlace(Graph.Node attention, String keys, String values) {
    List<String> results =
        attention
            .with("num_heads", settings.heads())
            .with("kv_num_heads", settings.heads())
            .with("qk_output", AFTER_SOFTMAX)
            .results(4);
    graph.output(updated(keys), results.get(1));
    graph.output(updated(values), results.get(2));
    return results;
  }

  private void odds(String logits, Config generation) {
    int textTokens = settings.endOfText();
    float[] mask = new float[textTokens];
    Arrays.fill(mask, 1);
    for (JsonNode token : generation.get("suppress_tokens")) {
      if (token.intValue() >= 0 && token.intValue() < textTokens) {
        mask[token.intValue()] = 0;
      }
    }
    String all = graph.op("Softmax", logits);
    String allowed = graph.op("Mul", graph.slice(all, 2, 0, textTokens), graph.floats(mask));
    graph.output(BEST_TEXT, graph.node("ArgMax", allowed).with("axis", 2).result());
    String specials = graph.slice(all, 2, textTokens, settings.vocabularySize());
    String best = graph.op("ReduceMax", allowed, graph.longs(2));
    graph.output(ODDS, graph.concat(List.of(best, specials), 2));
  }

  private void alignment(Config generation) {
    List<String> heads = new ArrayList<>();
    for (JsonNode pair : generation.get("alignment_heads")) {
      int layer = pair.path(0).asInt(-1);
      int head = pair.path(1).asInt(-1);
      generation.require(
          layer >= 0 && layer < settings.layers() && head >= 0 && head < settings.heads(),
          "names an alignment head that the model lacks");
      heads.add(graph.slice(audioAttention.get(layer), 1, head, head + 1));
    }
    graph.output(ALIGNMENT, graph.op("Sum", heads.toArray(String[]::new)));
  }
}
