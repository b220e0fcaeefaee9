package dev.reprise.inference.testing;

import dev.reprise.core.output.Picture;
import dev.reprise.core.testing.TestFiles;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;

/** Pictures to give to models. */
public final class Pictures {
  private Pictures() {}

  /** The one that {@code scripts/reference.py} draws too. */
  public static Picture pattern() {
    return draw(
        410,
        300,
        (x, y) ->
            ((x * y / 64 % 256) << 16) + (((x / 40 + y / 25) % 2 * 200) << 8) + (x + 2 * y) % 256);
  }

  public static Picture plain(int rgb) {
    return draw(40, 30, (x, y) -> rgb);
  }

  public static Picture photo(String name) throws IOException {
    BufferedImage image = ImageIO.read(TestFiles.outside("photos/" + name).toFile());
    return draw(image.getWidth(), image.getHeight(), image::getRGB);
  }

  public static Picture draw(int width, int height, IntBinaryOperator colour) {
    ByteBuffer rgb = ByteBuffer.allocate(width * height * 3);
    for (int i = 0; i < width * height; i++) {
      int packed = colour.applyAsInt(i % width, i / width);
      rgb.put((byte) (packed >> 16)).put((byte) (packed >> 8)).put((byte) packed);
    }
    return new Picture(width, height, rgb.array());
  }
}
