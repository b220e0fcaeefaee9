package dev.reprise.inference.graph;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Published weights, read a row at a time so that a large matrix never fills the heap. */
public record Tensor(List<Integer> shape, IntFunction<float[]> rowReader) {
  /** Wraps values that are already in memory, in row-major order. */
  public static Tensor of(float[] values, Integer... shape) {
    int width = values.length / shape[0];
    return new Tensor(
        List.of(shape), row -> Arrays.copyOfRange(values, row * width, (row + 1) * width));
  }

  /** The rows of all parts, which are of one shape, in order. */
  public static Tensor stack(List<Tensor> parts) {
    int each = parts.get(0).rows();
    return new Tensor(
        List.of(each * parts.size(), parts.get(0).columns()),
        row -> parts.get(row / each).row(row % each));
  }

  public int rows() {
    return shape.get(0);
  }

  /** The number of values in a row: all dimensions but the first, flattened. */
  public int columns() {
    return shape.stream().skip(1).reduce(1, Math::multiplyExact);
  }

  public float[] row(int index) {
    return rowReader.apply(index);
  }

  public float[] values() {
    FloatBuffer all = FloatBuffer.allocate(rows() * columns());
    for (int row = 0; row < rows(); row++) {
      all.put(row(row));
    }
    return all.array();
  }
}
