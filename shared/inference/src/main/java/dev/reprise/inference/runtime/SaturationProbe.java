package dev.reprise.inference.runtime;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.OnnxJavaType;
import dev.reprise.inference.graph.Graph;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * On x86 without VNNI, ONNX Runtime adds pairs of byte products in 16 bits, which can overflow. Its
 * remedy is exact, but takes 2.4 times as long even where VNNI makes it needless. So each prepared
 * model has a tiny graph that shows whether this processor needs it.
 */
public final class SaturationProbe {
  static final String GRAPH = "probe";

  private static final String INPUT = "input";
  private static final String SUMS = "sums";
  private static final int SIZE = 16;

  private SaturationProbe() {}

  public static void build(Path target) throws IOException {
    try (Graph graph = new Graph(target, GRAPH)) {
      String input = graph.input(INPUT, DataType.UINT8, SIZE, SIZE);
      String weights = graph.bytes(filled(Byte.MAX_VALUE), SIZE, SIZE);
      String one = graph.scalar(1);
      graph.output(SUMS, graph.fused("MatMulIntegerToFloat", input, weights, one, one).result());
    }
  }

  static boolean saturates(Session probe) {
    try (Tensors inputs = new Tensors()) {
      ByteBuffer largest = Tensors.allocate(SIZE * SIZE).put(filled((byte) 0xff));
      inputs.add(INPUT, OnnxJavaType.UINT8, largest, SIZE, SIZE);
      return Math.round(probe.run(inputs, SUMS)[0]) != SIZE * 0xff * Byte.MAX_VALUE;
    }
  }

  private static byte[] filled(byte value) {
    byte[] matrix = new byte[SIZE * SIZE];
    Arrays.fill(matrix, value);
    return matrix;
  }
}
