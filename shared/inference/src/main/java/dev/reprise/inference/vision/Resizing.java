package dev.reprise.inference.vision;

import dev.reprise.core.output.Picture;
import dev.reprise.inference.vision.Resampler.Axis;

/**
 * How a picture is brought to a model's size.
 *
 * @param shortSide what the shorter side is scaled to, or 0 to stretch to the width and height
 * @param longSide the most that the longer side is scaled to, or 0 for no limit
 * @param width of the part kept from the middle, or 0 to keep the whole
 */
public record Resizing(int shortSide, int longSide, int width, int height, boolean cubic)
    implements Picture.Preparation<Picture> {
  public static Resizing stretching(int width, int height) {
    return new Resizing(0, 0, width, height, /* cubic= */ false);
  }

  /** The same limits in proportion, for a model that takes any size. A fixed size stays. */
  public Resizing scaledTo(int otherShortSide) {
    return shortSide == 0
        ? this
        : new Resizing(otherShortSide, longSide * otherShortSide / shortSide, width, height, cubic);
  }

  @Override
  public Picture prepare(Picture source) {
    double scale = (double) shortSide / Math.min(source.width(), source.height());
    if (longSide > 0) {
      scale = Math.min(scale, (double) longSide / Math.max(source.width(), source.height()));
    }
    return Resampler.resize(
        source, axis(source.width(), scale, width), axis(source.height(), scale, height), cubic);
  }

  private Axis axis(int size, double scale, int kept) {
    int scaled = Math.max(1, (int) (size * scale + 1e-6));
    if (kept == 0 || scaled <= kept) {
      return new Axis(0, size, kept == 0 ? scaled : kept);
    }
    int margin = (scaled - kept) / 2;
    double step = (double) size / scaled;
    return new Axis(margin * step, (margin + kept) * step, kept);
  }
}
