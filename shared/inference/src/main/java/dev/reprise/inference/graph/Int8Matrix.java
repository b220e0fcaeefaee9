package dev.reprise.inference.graph;

/** A matrix in signed bytes, with one scale for each row of the tensor that it was made from. */
@SuppressWarnings("ArrayRecordComponent")
record Int8Matrix(byte[] values, float[] scales) {
  static Int8Matrix of(Tensor tensor) {
    return quantise(tensor, tensor.columns(), 1);
  }

  static Int8Matrix transposed(Tensor tensor) {
    return quantise(tensor, 1, tensor.rows());
  }

  private static Int8Matrix quantise(Tensor tensor, int rowStride, int columnStride) {
    byte[] values = new byte[tensor.rows() * tensor.columns()];
    float[] scales = new float[tensor.rows()];
    for (int row = 0; row < scales.length; row++) {
      float[] weights = tensor.row(row);
      float peak = 1e-20f;
      for (float weight : weights) {
        peak = Math.max(peak, Math.abs(weight));
      }
      scales[row] = peak / Byte.MAX_VALUE;
      for (int column = 0; column < weights.length; column++) {
        values[row * rowStride + column * columnStride] =
            (byte) Math.round(weights[column] / scales[row]);
      }
    }
    return new Int8Matrix(values, scales);
  }
}
