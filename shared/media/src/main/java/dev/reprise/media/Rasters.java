package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import dev.reprise.core.output.Picture;
import java.nio.ByteBuffer;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** The memory of frames that have a single plane. */
final class Rasters {
  private Rasters() {}

  static void allocate(AVFrame frame, int format, int width, int height) {
    av_frame_unref(frame);
    if (av_frame_get_buffer(frame.format(format).width(width).height(height), 0) < 0) {
      throw Refusals.unreadablePicture();
    }
  }

  /** Its rows begin {@code linesize(0)} bytes apart. */
  static ByteBuffer bytes(AVFrame frame) {
    return frame.data(0).capacity((long) frame.linesize(0) * frame.height()).asByteBuffer();
  }

  /** Copies out a frame of red, green and blue. */
  static Picture picture(AVFrame frame) {
    int rowBytes = 3 * frame.width();
    int stride = frame.linesize(0);
    byte[] rgb = new byte[rowBytes * frame.height()];
    ByteBuffer bytes = bytes(frame);
    for (int row = 0; row * rowBytes < rgb.length; row++) {
      bytes.get(row * stride, rgb, row * rowBytes, rowBytes);
    }
    return new Picture(frame.width(), frame.height(), rgb);
  }

  /** Copies a picture into such a frame, leaving out whatever falls outside it. */
  static void lay(Picture picture, AVFrame frame, int left, int top) {
    ByteBuffer bytes = bytes(frame);
    int from = Math.max(0, left);
    int to = Math.min(frame.width(), left + picture.width());
    int bottom = Math.min(frame.height(), top + picture.height());
    for (int row = Math.max(0, top); row < bottom && from < to; row++) {
      bytes.put(
          row * frame.linesize(0) + 3 * from,
          picture.rgb(),
          3 * ((row - top) * picture.width() + from - left),
          3 * (to - from));
    }
  }
}
