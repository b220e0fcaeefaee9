package dev.reprise.inference.vision;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.reprise.inference.graph.Attention;
import dev.reprise.inference.graph.Blocks;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Tensor;
import java.util.List;

/**
 * DETR: a picture of any size in, and a row for each candidate object out. A row has the
 * probability of each label, that of no object, and a box's centre, width and height.
 */
public final class DetrArchitecture extends PictureArchitecture {
  public static final String MODEL_TYPE = "detr";

  private static final String BACKBONE = "model.backbone.conv_encoder.model.";
  private static final double LONGEST_WAVE = 10_000;

  @Override
  String layers(Parts parts) {
    Config config = parts.config();
    config.expect("activation_function", "relu");
    config.expect("position_embedding_type", "sine");
    config.expect("dilation", "false");
    config.require(
        parts.weights().tensor("class_labels_classifier.weight").rows()
            == parts.settings().labels().size() + 1,
        "does not name each of its labels");
    Graph graph = parts.graph();
    ResNet.Names names =
        parts.weights().has(BACKBONE + "conv1.weight")
            ? new ResNet.TimmNames(parts.weights(), BACKBONE)
            : new ResNet.OwnNames(parts.weights(), BACKBONE);
    String features = new ResNet(graph, names).int8Features(parts.settings().input(graph, 1));
    return new Head(graph, parts.blocks(1e-5), config).objects(features);
  }

  private record Head(Graph graph, Blocks blocks, Config config) {
    String objects(String features) {
      int width = config.positive("d_model");
      String places = graph.reshape(positions(features, width), 1, -1, width);
      String memory =
          graph.reshape(blocks.linear(features, "model.input_projection"), 1, -1, width);
      for (int index = 0; index < config.positive("encoder_layers"); index++) {
        String layer = "model.encoder.layers." + index;
        int heads = config.positive("encoder_attention_heads");
        memory = feed(attend(memory, places, memory, places, layer + ".self_attn", heads), layer);
      }
      Tensor learnt = blocks.weight("model.query_position_embeddings");
      String queries = graph.floats(Tensor.of(learnt.values(), 1, learnt.rows(), width));
      String states = graph.op("Mul", queries, graph.scalar(0));
      for (int index = 0; index < config.positive("decoder_layers"); index++) {
        String layer = "model.decoder.layers." + index;
        int heads = config.positive("decoder_attention_heads");
        states = attend(states, queries, states, queries, layer + ".self_attn", heads);
        states =
            feed(attend(states, queries, memory, places, layer + ".encoder_attn", heads), layer);
      }
      states = blocks.norm(states, "model.decoder.layernorm");
      String box = blocks.exactLinear(states, "bbox_predictor.layers.0");
      box = blocks.exactLinear(graph.op("Relu", box), "bbox_predictor.layers.1");
      box = blocks.exactLinear(graph.op("Relu", box), "bbox_predictor.layers.2");
      String odds = graph.op("Softmax", blocks.exactLinear(states, "class_labels_classifier"));
      return graph.concat(List.of(odds, graph.op("Sigmoid", box)), 2);
    }

    /** Positions are added to queries and keys, and not to values. */
    private String attend(
        String input, String places, String other, String otherPlaces, String module, int heads) {
      String attended =
          Attention.fused(heads)
              .apply(
                  graph,
                  blocks.linear(graph.op("Add", input, places), module + ".q_proj"),
                  blocks.linear(graph.op("Add", other, otherPlaces), module + ".k_proj"),
                  blocks.linear(other, module + ".v_proj"));
      return blocks
          .addAndNorm(input, blocks.linear(attended, module + ".out_proj"), module + "_layer_norm")
          .normed();
    }

    private String feed(String input, String layer) {
      String wide = graph.op("Relu", blocks.linear(input, layer + ".fc1"));
      return blocks
          .addAndNorm(input, blocks.linear(wide, layer + ".fc2"), layer + ".final_layer_norm")
          .normed();
    }

    /** Sines and cosines of the row in the first half of the channels, then of the column. */
    private String positions(String features, int width) {
      float[] down = new float[width];
      float[] across = new float[width];
      float[] phases = new float[width];
      int half = width / 2;
      for (int i = 0; i < width; i++) {
        int pair = i % half / 2;
        (i < half ? down : across)[i] =
            (float) (2 * Math.PI / Math.pow(LONGEST_WAVE, 2.0 * pair / half));
        phases[i] = (float) (i % 2 * Math.PI / 2);
      }
      String rows = graph.op("Mul", graph.reshape(ramp(features, 1), -1, 1, 1), graph.floats(down));
      String columns =
          graph.op("Mul", graph.reshape(ramp(features, 2), -1, 1), graph.floats(across));
      return graph.op("Sin", graph.op("Add", graph.op("Add", rows, graph.floats(phases)), columns));
    }

    /** Equal steps along an axis, the last of which is one. */
    private String ramp(String features, int axis) {
      String size =
          graph.op("Gather", graph.op("Shape", features), graph.scalar(DataType.INT32, axis));
      String count = graph.node("Cast", size).with("to", DataType.FLOAT_VALUE).result();
      String one = graph.scalar(1);
      return graph.op("Div", graph.op("Range", one, graph.op("Add", count, one), one), count);
    }
  }
}
