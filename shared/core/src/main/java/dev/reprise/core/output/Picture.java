package dev.reprise.core.output;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An upright, opaque picture with square pixels. Outputs share it, so none may change it. */
public final class Picture {
  private final int width;
  private final int height;
  private final byte[] rgb;
  private final Map<Preparation<?>, Object> prepared = new ConcurrentHashMap<>();

  /** A way to make a model's input. Make it a record: equal ones are done once for each picture. */
  public interface Preparation<T> {
    T prepare(Picture picture);
  }

  public Picture(int width, int height, byte[] rgb) {
    if (width < 1 || height < 1 || rgb.length != 3L * width * height) {
      throw new IllegalArgumentException(
          rgb.length + " bytes are no picture of " + width + " by " + height);
    }
    this.width = width;
    this.height = height;
    this.rgb = rgb;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** Unsigned red, green and blue for each pixel, row by row from the top left. */
  public byte[] rgb() {
    return rgb;
  }

  /** The result is kept as long as the picture, and shared, so the caller must not change it. */
  @SuppressWarnings("unchecked") // Each value was made by its own key.
  public <T> T prepared(Preparation<T> how) {
    return (T) prepared.computeIfAbsent(how, unused -> how.prepare(this));
  }
}
