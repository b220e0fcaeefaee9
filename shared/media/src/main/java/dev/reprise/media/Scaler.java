package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_UNSPECIFIED;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_UNSPECIFIED;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.swscale.SWS_ACCURATE_RND;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BICUBIC;
import static org.bytedeco.ffmpeg.global.swscale.SWS_CS_DEFAULT;
import static org.bytedeco.ffmpeg.global.swscale.SWS_FULL_CHR_H_INT;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCoefficients;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale_frame;
import static org.bytedeco.ffmpeg.global.swscale.sws_setColorspaceDetails;

import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.jspecify.annotations.Nullable;

/** Converts frames to another size and pixel format. */
final class Scaler implements AutoCloseable {
  static final int CAREFUL = SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT;

  private record Shape(int width, int height, int format, int colours, int range) {
    static Shape of(AVFrame frame) {
      return new Shape(
          frame.width(), frame.height(), frame.format(), frame.colorspace(), frame.color_range());
    }
  }

  private final int format;
  private final int flags;
  private final AVFrame scaled = av_frame_alloc();
  private @Nullable SwsContext context;
  private @Nullable Shape input;

  Scaler(int format, int flags) {
    this.format = format;
    this.flags = flags;
  }

  /** The result is good until the next call. */
  AVFrame scale(AVFrame frame, int width, int height) {
    Shape shape = Shape.of(frame);
    if (!shape.equals(input) || scaled.width() != width || scaled.height() != height) {
      prepare(shape, width, height);
    }
    if (sws_scale_frame(context, scaled, frame) < 0) {
      throw Refusals.unreadablePicture();
    }
    return scaled;
  }

  private void prepare(Shape shape, int width, int height) {
    input = null;
    sws_freeContext(context);
    context =
        sws_getContext(
            shape.width,
            shape.height,
            shape.format,
            width,
            height,
            format,
            flags,
            null,
            null,
            (double[]) null);
    if (context == null) {
      throw Refusals.unreadablePicture();
    }
    // Left alone, the scaler takes every frame for standard-definition television.
    if (shape.range != AVCOL_RANGE_UNSPECIFIED || shape.colours != AVCOL_SPC_UNSPECIFIED) {
      int unchanged = 1 << 16;
      sws_setColorspaceDetails(
          context,
          sws_getCoefficients(shape.colours),
          shape.range == AVCOL_RANGE_JPEG ? 1 : 0,
          sws_getCoefficients(SWS_CS_DEFAULT),
          1,
          0,
          unchanged,
          unchanged);
    }
    Rasters.allocate(scaled, format, width, height);
    input = shape;
  }

  @Override
  public void close() {
    sws_freeContext(context);
    av_frame_free(scaled);
  }
}
