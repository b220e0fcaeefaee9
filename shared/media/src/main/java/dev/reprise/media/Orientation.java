package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_side_data;

import dev.reprise.core.output.Picture;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVFrameSideData;
import org.bytedeco.javacpp.IntPointer;

/**
 * One of the eight ways to turn and mirror a picture. The stored pixel (x, y) is shown at (ax + cy,
 * bx + dy), as in FFmpeg's display matrix.
 */
record Orientation(int a, int b, int c, int d) {
  static final Orientation UPRIGHT = new Orientation(1, 0, 0, 1);
  static final Orientation MIRRORED = new Orientation(-1, 0, 0, 1);
  static final Orientation FLIPPED = new Orientation(1, 0, 0, -1);
  static final Orientation ANTICLOCKWISE = new Orientation(0, -1, 1, 0);

  /** The nearest to what the container, the codec or a JPEG's EXIF block asks for. */
  static Orientation of(AVFrame frame) {
    AVFrameSideData data = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    if (data == null) {
      return UPRIGHT;
    }
    IntPointer matrix = new IntPointer(data.data());
    return Math.abs(matrix.get(0)) >= Math.abs(matrix.get(1))
        ? new Orientation(sign(matrix.get(0)), 0, 0, sign(matrix.get(4)))
        : new Orientation(0, sign(matrix.get(1)), sign(matrix.get(3)), 0);
  }

  private static int sign(int number) {
    return number < 0 ? -1 : 1;
  }

  static Orientation ofExif(int value) {
    return switch (value) {
      case 2 -> MIRRORED;
      case 3 -> MIRRORED.then(FLIPPED);
      case 4 -> FLIPPED;
      case 5 -> MIRRORED.then(ANTICLOCKWISE);
      case 6 -> new Orientation(0, 1, -1, 0);
      case 7 -> FLIPPED.then(ANTICLOCKWISE);
      case 8 -> ANTICLOCKWISE;
      default -> UPRIGHT;
    };
  }

  Orientation then(Orientation next) {
    return new Orientation(
        a * next.a + b * next.c, a * next.b + b * next.d,
        c * next.a + d * next.c, c * next.b + d * next.d);
  }

  Picture apply(Picture stored) {
    if (equals(UPRIGHT)) {
      return stored;
    }
    int width = a == 0 ? stored.height() : stored.width();
    int height = a == 0 ? stored.width() : stored.height();
    int origin = (a + c < 0 ? width - 1 : 0) + (b + d < 0 ? height - 1 : 0) * width;
    byte[] rgb = new byte[stored.rgb().length];
    for (int y = 0, from = 0; y < stored.height(); y++) {
      for (int x = 0; x < stored.width(); x++, from += 3) {
        int to = origin + a * x + c * y + (b * x + d * y) * width;
        System.arraycopy(stored.rgb(), from, rgb, 3 * to, 3);
      }
    }
    return new Picture(width, height, rgb);
  }
}
