package dev.reprise.inference.vision;

import dev.reprise.inference.graph.Attention;
import dev.reprise.inference.graph.Blocks;
import dev.reprise.inference.graph.Blocks.Residual;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Tensor;
import java.util.List;

/** Layers that norm before they attend: the body of ViT, DINOv2 and both halves of CLIP. */
abstract class Transformer {
  final Graph graph;
  final Blocks blocks;

  private final String firstNorm;
  private final String secondNorm;

  Transformer(Graph graph, Blocks blocks, String firstNorm, String secondNorm) {
    this.graph = graph;
    this.blocks = blocks;
    this.firstNorm = firstNorm;
    this.secondNorm = secondNorm;
  }

  abstract String attend(String input, String layer);

  abstract String feed(String input, String layer);

  /** Runs the layers, which are named by {@code prefix} and a number, and the norm after them. */
  String encode(String tokens, String prefix, int layers, String lastNorm) {
    Residual stream = new Residual(tokens, blocks.norm(tokens, prefix + 0 + firstNorm));
    for (int index = 0; index < layers; index++) {
      String layer = prefix + index;
      stream = blocks.addAndNorm(stream.sum(), attend(stream.normed(), layer), layer + secondNorm);
      String nextNorm = index + 1 < layers ? prefix + (index + 1) + firstNorm : lastNorm;
      stream = blocks.addAndNorm(stream.sum(), feed(stream.normed(), layer), nextNorm);
    }
    return stream.normed();
  }

  /** A class token and then one token for each patch, each with its position added. */
  String tokens(String pixels, String projection, Tensor classToken, String positions) {
    String patches = blocks.patches(pixels, projection);
    String first = graph.floats(Tensor.of(classToken.values(), 1, 1, width(projection)));
    String shape =
        graph.concat(
            List.of(graph.node("Shape", pixels).with("end", 1).result(), graph.longs(1, 1)), 0);
    return graph.op(
        "Add", graph.concat(List.of(graph.op("Expand", first, shape), patches), 1), positions);
  }

  int width(String projection) {
    return blocks.weight(projection).rows();
  }

  /** Attention under the names that ViT and DINOv2 share. */
  String vitAttention(String input, String layer, int heads) {
    String projections = layer + ".attention.attention.";
    return blocks.selfAttention(
        input,
        Attention.fused(heads),
        projections + "query",
        projections + "key",
        projections + "value",
        layer + ".attention.output.dense");
  }
}
