package dev.reprise.inference.vision;

/** A rectangle, in fractions of a picture's width and height. */
public record Box(double left, double top, double right, double bottom) {
  /** Cut off at the picture's edges. */
  public static Box around(double x, double y, double width, double height) {
    return new Box(
        Math.max(0, x - width / 2),
        Math.max(0, y - height / 2),
        Math.min(1, x + width / 2),
        Math.min(1, y + height / 2));
  }
}
