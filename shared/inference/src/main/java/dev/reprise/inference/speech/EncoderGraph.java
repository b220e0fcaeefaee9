package dev.reprise.inference.speech;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.reprise.inference.graph.Attention;
import dev.reprise.inference.graph.Blocks;
import dev.reprise.inference.graph.Blocks.Residual;
import dev.reprise.inference.graph.Config;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Quantized;
import dev.reprise.inference.graph.Safetensors;
import java.util.List;

/**
 * From 30 seconds of samples to the keys and values that each decoder layer attends to. The decoder
 * reads all of them for every token, so they are kept in eight bits, with a scale for each channel.
 */
final class EncoderGraph {
  static final String NAME = "encoder";
  static final String SAMPLES = "samples";

  /** {@code [1, 2 * layers, width]}: a row for each of the tensors named by {@link #audio}. */
  static final String SCALES = "scales";

  private final Graph graph;
  private final Blocks blocks;
  private final WhisperSettings settings;

  EncoderGraph(Graph graph, Safetensors weights, WhisperSettings settings) {
    this.graph = graph;
    this.blocks = new Blocks(graph, weights, WhisperArchitecture.NORM_EPSILON);
    this.settings = settings;
  }

  /** A layer's keys are at twice its number, and its values next: {@code [1, head, frame, 64]}. */
  static String audio(int index) {
    return "audio" + index;
  }

  void build(Config config) {
    String samples = graph.input(SAMPLES, DataType.FLOAT, 1, 1, WhisperSettings.SAMPLES);
    String mel = LogMel.of(graph, samples, config.positive("num_mel_bins"));
    String first = blocks.gelu(blocks.convolution(mel, "model.encoder.conv1", 1));
    String second = blocks.gelu(blocks.convolution(first, "model.encoder.conv2", 2));
    String stream = graph.transpose(second, 0, 2, 1);
    String branch = graph.floats(blocks.weight("model.encoder.embed_positions"));
    int heads = config.positive("encoder_attention_heads");
    for (int index = 0; index < config.positive("encoder_layers"); index++) {
      String layer = "model.encoder.layers." + index;
      Residual start = blocks.addAndNorm(stream, branch, layer + ".self_attn_layer_norm");
      String attended =
          blocks.selfAttention(
              start.normed(),
              Attention.int8(heads, settings.width() / heads, WhisperSettings.FRAMES),
              layer + ".self_attn.q_proj",
              layer + ".self_attn.k_proj",
              layer + ".self_attn.v_proj",
              layer + ".self_attn.out_proj");
      Residual middle = blocks.addAndNorm(start.sum(), attended, layer + ".final_layer_norm");
      stream = middle.sum();
      branch = blocks.feedForward(middle.normed(), layer + ".fc1", layer + ".fc2");
    }
    keysAndValues(blocks.addAndNorm(stream, branch, "model.encoder.layer_norm").normed());
  }

  private void keysAndValues(String states) {
    String[] steps = new String[2 * settings.layers()];
    for (int index = 0; index < steps.length; index++) {
      String module =
          "model.decoder.layers.%s.encoder_attn.%s_proj"
              .formatted(index / 2, index % 2 == 0 ? "k" : "v");
      // ONNX Runtime reduces along the first of two axes ten times as fast as the middle of three.
      String projected = graph.reshape(blocks.linear(states, module), -1, settings.width());
      Quantized channels = Quantized.signed(graph, projected, Byte.MAX_VALUE, 0);
      steps[index] = graph.reshape(channels.step(), 1, 1, -1);
      String byHead =
          graph.reshape(channels.bytes(), 1, -1, settings.heads(), settings.headWidth());
      graph.output(audio(index), graph.transpose(byHead, 0, 2, 1, 3));
    }
    graph.output(SCALES, graph.concat(List.of(steps), 1));
  }
}
