package dev.reprise.inference.speech;

import dev.reprise.inference.graph.Graph;
import dev.reprise.inference.graph.Tensor;
import java.util.List;

/**
 * Whisper's spectrogram, as part of its graph. The Fourier transform is a matrix product: more
 * arithmetic than an FFT, but on ONNX Runtime's kernels it is only 2% of a window's time.
 */
final class LogMel {
  private static final int SAMPLE_RATE = 16_000;
  private static final int WINDOW = 400;
  private static final int HOP = 160;
  private static final int BINS = WINDOW / 2 + 1;

  // Slaney's mel scale is linear up to 1 kHz and logarithmic above.
  private static final double KNEE_HZ = 1000;
  private static final double KNEE_MEL = 15;
  private static final double LOG_STEP = Math.log(6.4) / 27;

  private LogMel() {}

  /** From {@code [1, 1, samples]} to {@code [1, bands, samples / 160]}. */
  static String of(Graph graph, String samples, int bands) {
    // The last frame is dropped, so the end gets one hop less of padding.
    String padded =
        graph
            .node("Pad", samples, graph.longs(0, 0, WINDOW / 2, 0, 0, WINDOW / 2 - HOP))
            .with("mode", "reflect")
            .result();
    String spectrum =
        graph.node("Conv", padded, graph.floats(waves())).withList("strides", HOP).result();
    List<String> squares = graph.split(graph.op("Mul", spectrum, spectrum), 1, 2);
    String power = graph.op("Add", squares.get(0), squares.get(1));
    String mel = graph.op("MatMul", graph.floats(filters(bands)), power);
    String log10 =
        graph.op(
            "Mul",
            graph.op("Log", graph.op("Max", mel, graph.scalar(1e-10f))),
            graph.scalar((float) (1 / Math.log(10))));
    String floor = graph.op("Sub", graph.op("ReduceMax", log10), graph.scalar(8));
    String shifted = graph.op("Add", graph.op("Max", log10, floor), graph.scalar(4));
    return graph.op("Mul", shifted, graph.scalar(0.25f));
  }

  /** The cosine of each bin, then the sine, under a Hann window. */
  private static Tensor waves() {
    return new Tensor(
        List.of(2 * BINS, 1, WINDOW),
        row -> {
          float[] wave = new float[WINDOW];
          for (int i = 0; i < WINDOW; i++) {
            double turn = 2 * Math.PI * i / WINDOW;
            double value =
                row < BINS ? StrictMath.cos(turn * row) : StrictMath.sin(turn * (row - BINS));
            wave[i] = (float) (value * (1 - StrictMath.cos(turn)) / 2);
          }
          return wave;
        });
  }

  /** Triangles of equal area, evenly spaced in mel. */
  private static Tensor filters(int bands) {
    double step = (KNEE_MEL + StrictMath.log(SAMPLE_RATE / 2.0 / KNEE_HZ) / LOG_STEP) / (bands + 1);
    return new Tensor(
        List.of(bands, BINS),
        band -> {
          double low = hertz(band * step);
          double middle = hertz((band + 1) * step);
          double high = hertz((band + 2) * step);
          float[] filter = new float[BINS];
          for (int bin = 0; bin < BINS; bin++) {
            double hz = (double) bin * SAMPLE_RATE / WINDOW;
            double height = Math.min((hz - low) / (middle - low), (high - hz) / (high - middle));
            filter[bin] = (float) (Math.max(0, height) * 2 / (high - low));
          }
          return filter;
        });
  }

  private static double hertz(double mel) {
    return mel < KNEE_MEL
        ? mel * KNEE_HZ / KNEE_MEL
        : KNEE_HZ * StrictMath.exp((mel - KNEE_MEL) * LOG_STEP);
  }
}
