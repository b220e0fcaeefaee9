package dev.reprise.inference.ocr;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the lines in a map of how likely each pixel is to lie in the core of one. */
final class Strips {
  // These three are PP-OCRv6's own.
  private static final float PIXEL_THRESHOLD = 0.2f;
  private static final double LINE_THRESHOLD = 0.45;
  private static final double GROWTH = 1.4;

  private static final int THINNEST_CORE = 3;

  /** A stubbier core, such as a single letter's, has no direction to speak of. */
  private static final double LEAST_ELONGATION = 2;

  private final float[] odds;
  private final int width;
  private final double scaleX;
  private final double scaleY;
  private final BitSet unvisited = new BitSet();
  private final int[] core;

  /** The scales take the map's pixels to the picture's. */
  Strips(float[] odds, int width, double scaleX, double scaleY) {
    this.odds = odds;
    this.width = width;
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    core = new int[odds.length];
    IntStream.range(0, odds.length).filter(i -> odds[i] > PIXEL_THRESHOLD).forEach(unvisited::set);
  }

  List<Strip> find() {
    List<Strip> strips = new ArrayList<>();
    for (int seed = unvisited.nextSetBit(0); seed >= 0; seed = unvisited.nextSetBit(seed)) {
      int[] pixels = flood(seed);
      if (IntStream.of(pixels).mapToDouble(i -> odds[i]).sum() >= LINE_THRESHOLD * pixels.length) {
        around(pixels).ifPresent(strips::add);
      }
    }
    return strips;
  }

  private int[] flood(int seed) {
    int count = take(seed, 0);
    for (int next = 0; next < count; next++) {
      int pixel = core[next];
      count = pixel % width > 0 ? take(pixel - 1, count) : count;
      count = pixel % width < width - 1 ? take(pixel + 1, count) : count;
      count = pixel >= width ? take(pixel - width, count) : count;
      count = take(pixel + width, count);
    }
    return Arrays.copyOf(core, count);
  }

  private int take(int pixel, int count) {
    if (!unvisited.get(pixel)) {
      return count;
    }
    unvisited.clear(pixel);
    core[count] = pixel;
    return count + 1;
  }

  private Optional<Strip> around(int[] pixels) {
    double angle = direction(pixels);
    double cos = Math.cos(angle);
    double sin = Math.sin(angle);
    DoubleSummaryStatistics along =
        IntStream.of(pixels).mapToDouble(i -> x(i) * cos + y(i) * sin).summaryStatistics();
    DoubleSummaryStatistics across =
        IntStream.of(pixels).mapToDouble(i -> y(i) * cos - x(i) * sin).summaryStatistics();
    double length = along.getMax() - along.getMin();
    double thickness = across.getMax() - across.getMin();
    if (Math.min(length, thickness) < THINNEST_CORE * scaleY) {
      return Optional.empty();
    }
    // The model was taught to shrink each line by a margin of this form.
    double margins = GROWTH * length * thickness / (length + thickness);
    double midAlong = along.getMin() + length / 2;
    double midAcross = across.getMin() + thickness / 2;
    return Optional.of(
        new Strip(
            midAlong * cos - midAcross * sin,
            midAlong * sin + midAcross * cos,
            length + margins,
            thickness + margins,
            angle));
  }

  /** The axis along which the pixels spread most. An upright line is read from the top. */
  private double direction(int[] pixels) {
    double meanX = IntStream.of(pixels).mapToDouble(this::x).sum() / pixels.length;
    double meanY = IntStream.of(pixels).mapToDouble(this::y).sum() / pixels.length;
    double wide = 0;
    double tall = 0;
    double slant = 0;
    for (int pixel : pixels) {
      double dx = x(pixel) - meanX;
      double dy = y(pixel) - meanY;
      wide += dx * dx;
      tall += dy * dy;
      slant += dx * dy;
    }
    double gap = Math.hypot(wide - tall, 2 * slant);
    if (wide + tall + gap < LEAST_ELONGATION * LEAST_ELONGATION * (wide + tall - gap)) {
      return 0;
    }
    double angle = Math.atan2(2 * slant, wide - tall) / 2;
    return angle < -Math.PI / 3 ? angle + Math.PI : angle;
  }

  private double x(int pixel) {
    return (pixel % width + 0.5) * scaleX;
  }

  private double y(int pixel) {
    int row = pixel / width;
    return (row + 0.5) * scaleY;
  }
}
