package dev.reprise.inference.ocr;

import dev.reprise.core.output.Picture;
import dev.reprise.inference.vision.Box;
import dev.reprise.inference.vision.Resampler;
import java.nio.ByteBuffer;

/**
 * A tilted rectangle around one line of text, in pixels.
 *
 * @param angle of the line, in radians clockwise from the horizontal
 */
public record Strip(double x, double y, double length, double thickness, double angle) {
  /** The line, turned level. */
  Picture cutFrom(Picture picture) {
    int width = Math.max(1, (int) Math.round(length));
    int height = Math.max(1, (int) Math.round(thickness));
    double cos = Math.cos(angle);
    double sin = Math.sin(angle);
    ByteBuffer rgb = ByteBuffer.allocate(width * height * Resampler.CHANNELS);
    for (int i = 0; i < width * height; i++) {
      int row = i / width;
      double along = i % width - (width - 1) / 2.0;
      double across = row - (height - 1) / 2.0;
      sample(picture, x + along * cos - across * sin, y + along * sin + across * cos, rgb);
    }
    return new Picture(width, height, rgb.array());
  }

  /** Blends the four pixels around a point. Beyond an edge, the edge goes on. */
  private static void sample(Picture picture, double x, double y, ByteBuffer target) {
    double column = Math.max(0, Math.min(picture.width() - 1, x - 0.5));
    double row = Math.max(0, Math.min(picture.height() - 1, y - 0.5));
    for (int channel = 0; channel < Resampler.CHANNELS; channel++) {
      double upper = blend(picture, column, (int) row, channel);
      double lower = blend(picture, column, (int) Math.ceil(row), channel);
      target.put((byte) Math.round(upper + (lower - upper) * (row % 1)));
    }
  }

  private static double blend(Picture picture, double column, int row, int channel) {
    int start = row * picture.width() * Resampler.CHANNELS + channel;
    int left = picture.rgb()[start + (int) Math.floor(column) * Resampler.CHANNELS] & 0xff;
    int right = picture.rgb()[start + (int) Math.ceil(column) * Resampler.CHANNELS] & 0xff;
    return left + (right - left) * (column % 1);
  }

  Box box(Picture picture) {
    double cos = Math.abs(Math.cos(angle));
    double sin = Math.abs(Math.sin(angle));
    return Box.around(
        x / picture.width(),
        y / picture.height(),
        (length * cos + thickness * sin) / picture.width(),
        (length * sin + thickness * cos) / picture.height());
  }
}
