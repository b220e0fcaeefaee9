package dev.reprise.inference.vision;

import dev.reprise.core.output.Picture;
import java.util.Arrays;

/** Resizes as Pillow does, which is what the models were trained on: smoothed when shrinking. */
public final class Resampler {
  public static final int CHANNELS = 3;

  private Resampler() {}

  /** A stretch of one axis of a picture, and how many pixels it becomes. */
  public record Axis(double from, double to, int count) {}

  public static Picture resize(Picture source, Axis across, Axis down, boolean cubic) {
    Taps[] columns = taps(across, source.width(), cubic);
    Taps[] rows = taps(down, source.height(), cubic);
    int top = rows[0].first;
    Taps last = rows[rows.length - 1];
    int rowBytes = columns.length * CHANNELS;
    byte[] narrow = new byte[(last.first + last.weights.length - top) * rowBytes];
    for (int row = 0; row < narrow.length / rowBytes; row++) {
      int start = (top + row) * source.width() * CHANNELS;
      for (int column = 0; column < columns.length; column++) {
        columns[column].blendPixels(
            source.rgb(), start, narrow, row * rowBytes + column * CHANNELS);
      }
    }
    byte[] result = new byte[rows.length * rowBytes];
    float[] sums = new float[rowBytes];
    for (int row = 0; row < rows.length; row++) {
      rows[row].blendRows(narrow, top, sums);
      for (int i = 0; i < rowBytes; i++) {
        result[row * rowBytes + i] = level(sums[i]);
      }
    }
    return new Picture(columns.length, rows.length, result);
  }

  private static Taps[] taps(Axis axis, int size, boolean cubic) {
    double step = (axis.to() - axis.from()) / axis.count();
    double spread = Math.max(1, step);
    double reach = spread * (cubic ? 2 : 1);
    Taps[] taps = new Taps[axis.count()];
    for (int i = 0; i < taps.length; i++) {
      double centre = axis.from() + (i + 0.5) * step;
      int first = Math.max(0, (int) (centre - reach + 0.5));
      float[] weights = new float[Math.min(size, (int) (centre + reach + 0.5)) - first];
      float sum = 0;
      for (int tap = 0; tap < weights.length; tap++) {
        weights[tap] = (float) weight(Math.abs(first + tap + 0.5 - centre) / spread, cubic);
        sum += weights[tap];
      }
      for (int tap = 0; tap < weights.length; tap++) {
        weights[tap] /= sum;
      }
      taps[i] = new Taps(first, weights);
    }
    return taps;
  }

  /** Catmull-Rom, or a triangle. */
  private static double weight(double distance, boolean cubic) {
    if (!cubic) {
      return Math.max(0, 1 - distance);
    }
    if (distance < 1) {
      return (1.5 * distance - 2.5) * distance * distance + 1;
    }
    return distance < 2 ? ((2.5 - 0.5 * distance) * distance - 4) * distance + 2 : 0;
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Taps(int first, float[] weights) {
    void blendPixels(byte[] rgb, int rowStart, byte[] target, int at) {
      float red = 0.5f;
      float green = 0.5f;
      float blue = 0.5f;
      int pixel = rowStart + first * CHANNELS;
      for (float weight : weights) {
        red += weight * (rgb[pixel++] & 0xff);
        green += weight * (rgb[pixel++] & 0xff);
        blue += weight * (rgb[pixel++] & 0xff);
      }
      target[at] = level(red);
      target[at + 1] = level(green);
      target[at + 2] = level(blue);
    }

    void blendRows(byte[] rows, int firstRow, float[] sums) {
      Arrays.fill(sums, 0.5f);
      for (int tap = 0; tap < weights.length; tap++) {
        int start = (first + tap - firstRow) * sums.length;
        for (int i = 0; i < sums.length; i++) {
          sums[i] += weights[tap] * (rows[start + i] & 0xff);
        }
      }
    }
  }

  private static byte level(float sum) {
    return (byte) Math.max(0, Math.min(255, (int) sum));
  }
}
