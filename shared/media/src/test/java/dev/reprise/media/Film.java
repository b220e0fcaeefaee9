package dev.reprise.media;

import dev.reprise.core.output.Picture;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Describes a video or a still picture, at 25 frames a second, and encodes it. */
public final class Film {
  public static final long FRAME_NS = 40_000_000;

  final String encoder;
  final int frames;
  final IntFunction<@Nullable Picture> painter;
  int firstFrame;
  int clockwiseDegrees;
  boolean mirrored;
  int pixelWidth = 1;

  /** The painter gives null for a frame that is to be left out. */
  public Film(String encoder, int frames, IntFunction<@Nullable Picture> painter) {
    this.encoder = encoder;
    this.frames = frames;
    this.painter = painter;
  }

  public Film turned(int clockwiseDegrees, boolean mirrored) {
    this.clockwiseDegrees = clockwiseDegrees;
    this.mirrored = mirrored;
    return this;
  }

  public Film startingAt(int frame) {
    firstFrame = frame;
    return this;
  }

  public Film withPixelsAsWideAs(int heights) {
    pixelWidth = heights;
    return this;
  }

  /** The options are for the muxer and the encoder, as {@code name=value:name=value}. */
  public byte[] bytes(String muxer, String options) {
    return new Recording(muxer).video(this).options(options).bytes();
  }

  /** A picture from a function of x and y that gives {@code 0xRRGGBB}. */
  public static Picture picture(int width, int height, IntBinaryOperator colour) {
    ByteBuffer rgb = ByteBuffer.allocate(3 * width * height);
    for (int i = 0; i < width * height; i++) {
      int value = colour.applyAsInt(i % width, i / width);
      rgb.put((byte) (value >> 16)).put((byte) (value >> 8)).put((byte) value);
    }
    return new Picture(width, height, rgb.array());
  }

  /** Smooth patches of colour that drift to the left. Each seed gives another scene. */
  public static Picture scene(int seed, int frame) {
    double[] waves = new Random(seed * 7919L).doubles(9).toArray();
    return picture(
        96,
        64,
        (x, y) -> {
          int colour = 0;
          for (int i = 0; i < waves.length; i += 3) {
            double across = Math.sin((x + frame / 2.0) * (0.05 + waves[i] / 8) + 6 * waves[i + 1]);
            double down = Math.sin(y * (0.05 + waves[i + 1] / 8) + 6 * waves[i + 2]);
            colour = colour << 8 | (int) (120 + 50 * (across + down));
          }
          return colour;
        });
  }
}
