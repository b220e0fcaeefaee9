package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_ALPHA;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGBA;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;
import static org.bytedeco.ffmpeg.global.swscale.SWS_POINT;

import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import java.nio.ByteBuffer;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVRational;

/** Turns decoded frames into pictures. */
final class Painter implements AutoCloseable {
  /** A glimpse's pixel is the mean of a square of samples. Reading every pixel costs far more. */
  private static final int SAMPLES_ACROSS = 4;

  private static final int OPAQUE = 255;

  private final Scaler careful = new Scaler(AV_PIX_FMT_RGB24, Scaler.CAREFUL);
  private final Scaler sampler = new Scaler(AV_PIX_FMT_RGB24, SWS_POINT);
  private final Scaler withAlpha = new Scaler(AV_PIX_FMT_RGBA, Scaler.CAREFUL);

  Picture paint(AVFrame frame, Orientation orientation, int longestSide) {
    AVRational pixel = frame.sample_aspect_ratio();
    double width = frame.width() * (pixel.num() > 0 && pixel.den() > 0 ? av_q2d(pixel) : 1);
    double scale = Math.min(1, longestSide / Math.max(width, frame.height()));
    AVFrame scaled =
        careful.scale(onWhite(frame), pixels(width * scale), pixels(frame.height() * scale));
    return orientation.apply(Rasters.picture(scaled));
  }

  private static int pixels(double length) {
    return (int) Math.max(1, Math.round(length));
  }

  Picture glimpse(AVFrame frame) {
    int width = Skim.WIDTH * SAMPLES_ACROSS;
    int height = Skim.HEIGHT * SAMPLES_ACROSS;
    byte[] samples = Rasters.picture(sampler.scale(onWhite(frame), width, height)).rgb();
    int[] sums = new int[3 * Skim.WIDTH * Skim.HEIGHT];
    for (int y = 0, at = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int cell = 3 * (y / SAMPLES_ACROSS * Skim.WIDTH + x / SAMPLES_ACROSS);
        sums[cell] += samples[at++] & 0xff;
        sums[cell + 1] += samples[at++] & 0xff;
        sums[cell + 2] += samples[at++] & 0xff;
      }
    }
    byte[] rgb = new byte[sums.length];
    for (int i = 0; i < rgb.length; i++) {
      rgb[i] = (byte) (sums[i] / (SAMPLES_ACROSS * SAMPLES_ACROSS));
    }
    return new Picture(Skim.WIDTH, Skim.HEIGHT, rgb);
  }

  /** Before scaling, or the colour of hidden pixels would bleed into the edges. */
  private AVFrame onWhite(AVFrame frame) {
    if ((av_pix_fmt_desc_get(frame.format()).flags() & AV_PIX_FMT_FLAG_ALPHA) == 0) {
      return frame;
    }
    AVFrame flat = withAlpha.scale(frame, frame.width(), frame.height());
    ByteBuffer bytes = Rasters.bytes(flat);
    for (int pixel = 0; pixel < bytes.capacity(); pixel += 4) {
      int alpha = bytes.get(pixel + 3) & 0xff;
      for (int at = pixel; alpha < OPAQUE && at < pixel + 3; at++) {
        bytes.put(at, (byte) ((bytes.get(at) & 0xff) * alpha / OPAQUE + OPAQUE - alpha));
      }
    }
    return flat;
  }

  @Override
  public void close() {
    careful.close();
    sampler.close();
    withAlpha.close();
  }
}
