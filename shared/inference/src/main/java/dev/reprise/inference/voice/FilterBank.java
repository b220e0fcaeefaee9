package dev.reprise.inference.voice;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Kaldi's log mel filter bank, with its defaults and no dither, as a graph. All that is done to a
 * frame before its spectrum is squared is linear, and so is one convolution.
 */
final class FilterBank {
  static final String GRAPH = "filter-bank";
  static final int BANDS = 80;
  static final int FRAME = 400;
  static final int HOP = 160;

  private static final int TRANSFORM = 512;
  private static final int BINS = TRANSFORM / 2;
  private static final double SAMPLE_RATE = 16_000;
  private static final double LOWEST_HZ = 20;
  private static final double PRE_EMPHASIS = 0.97;

  private FilterBank() {}

  /** From {@code [1, 1, samples]} to {@code [1, frames, bands]}. */
  static void build(Path folder) throws IOException {
    try (Graph graph = new Graph(folder, GRAPH)) {
      String samples = graph.input("samples", DataType.FLOAT, 1, 1, -1);
      Tensor waves = new Tensor(List.of(2 * BINS, 1, FRAME), FilterBank::wave);
      String spectrum =
          graph.node("Conv", samples, graph.floats(waves)).withList("strides", HOP).result();
      List<String> squares = graph.split(graph.op("Mul", spectrum, spectrum), 1, 2);
      String mel =
          graph.op(
              "MatMul",
              graph.floats(new Tensor(List.of(BANDS, BINS), FilterBank::triangle)),
              graph.op("Add", squares.get(0), squares.get(1)));
      String log = graph.op("Log", graph.op("Max", mel, graph.scalar(Math.ulp(1f))));
      graph.output("bands", graph.transpose(log, 0, 2, 1));
    }
  }

  /** A bin's cosine or sine, taken back through the window, the emphasis and the mean's removal. */
  private static float[] wave(int row) {
    double[] weights = new double[FRAME];
    for (int i = 0; i < FRAME; i++) {
      double turn = 2 * Math.PI * i * (row % BINS) / TRANSFORM;
      double povey =
          StrictMath.pow(0.5 - 0.5 * StrictMath.cos(2 * Math.PI * i / (FRAME - 1)), 0.85);
      double weight = povey * (row < BINS ? StrictMath.cos(turn) : StrictMath.sin(turn));
      weights[i] += weight;
      weights[Math.max(0, i - 1)] -= PRE_EMPHASIS * weight;
    }
    double mean = DoubleStream.of(weights).sum() / FRAME;
    float[] wave = new float[FRAME];
    for (int i = 0; i < FRAME; i++) {
      wave[i] = (float) (weights[i] - mean);
    }
    return wave;
  }

  private static float[] triangle(int band) {
    double step = (mel(SAMPLE_RATE / 2) - mel(LOWEST_HZ)) / (BANDS + 1);
    double middle = mel(LOWEST_HZ) + (band + 1) * step;
    float[] filter = new float[BINS];
    for (int bin = 0; bin < BINS; bin++) {
      filter[bin] =
          (float) Math.max(0, 1 - Math.abs(mel(bin * SAMPLE_RATE / TRANSFORM) - middle) / step);
    }
    return filter;
  }

  private static double mel(double hertz) {
    return 1127 * StrictMath.log1p(hertz / 700);
  }
}
