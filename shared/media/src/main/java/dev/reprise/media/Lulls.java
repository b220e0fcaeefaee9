package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.avcodec_default_get_buffer2;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ420P;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_ref;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import dev.reprise.core.output.Skim;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext.Get_buffer2_AVCodecContext_AVFrame_int;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/**
 * Finds the frames that a skim can do without: those between two that look alike, where no cut can
 * lie. A frame that nothing is predicted from comes after both its neighbours in the stream. The
 * decoder holds the later one back until its time, so it is looked at in the decoder's own buffer.
 */
final class Lulls implements AutoCloseable {
  /** JavaCPP allows only a few callbacks of one type, so this serves every decoder. */
  private static final Get_buffer2_AVCodecContext_AVFrame_int KEEP_NEWEST =
      new Get_buffer2_AVCodecContext_AVFrame_int() {
        @Override
        public int call(AVCodecContext codec, AVFrame frame, int flags) {
          int status = avcodec_default_get_buffer2(codec, frame, flags);
          AVFrame newest = new AVFrame(codec.opaque());
          av_frame_unref(newest);
          return status < 0 ? status : av_frame_ref(newest, frame);
        }
      };

  private static final int PLANES = 3;
  private static final int POINTS = Skim.WIDTH * Skim.HEIGHT;

  private final AVFrame newest = av_frame_alloc();
  private final TreeMap<Long, byte[]> decoded = new TreeMap<>();
  private long firstStillNs;
  private boolean progressive;

  void watch(AVCodecContext codec) {
    decoded.clear();
    progressive = false;
    codec.opaque(newest).get_buffer2(KEEP_NEWEST);
  }

  /** The frames that are shown at this time, and at each still's step from it, are needed. */
  void stillsFrom(long timeNs) {
    firstStillNs = timeNs;
  }

  /** Call it when a packet has been decoded. */
  void look(long timeNs) {
    int format = newest.format();
    if (format == AV_PIX_FMT_YUV420P || format == AV_PIX_FMT_YUVJ420P) {
      decoded.put(timeNs, points());
    }
    av_frame_unref(newest);
  }

  /** Call it with each frame that the decoder gives out. */
  void pass(AVFrame frame) {
    // A packet of interlaced video may fill only half of its frame.
    progressive = (frame.flags() & AVFrame.AV_FRAME_FLAG_INTERLACED) == 0;
    decoded.headMap(frame.pts()).clear();
  }

  boolean holds(long timeNs) {
    Map.Entry<Long, byte[]> before = decoded.lowerEntry(timeNs);
    Map.Entry<Long, byte[]> after = decoded.higherEntry(timeNs);
    return progressive
        && before != null
        && after != null
        && after.getKey() - before.getKey() <= Skim.LONGEST_FLASH_NS
        && timeNs + Math.floorMod(firstStillNs - timeNs, Skim.STILL_STEP_NS) >= after.getKey()
        && difference(before.getValue(), after.getValue()) < Skim.LEAST_CHANGE;
  }

  /** One sample of each plane for each pixel of a glimpse. */
  private byte[] points() {
    byte[] points = new byte[PLANES * POINTS];
    for (int plane = 0, at = 0; plane < PLANES; plane++) {
      int width = plane == 0 ? newest.width() : newest.width() / 2;
      int height = plane == 0 ? newest.height() : newest.height() / 2;
      int stride = newest.linesize(plane);
      ByteBuffer bytes = newest.data(plane).capacity((long) stride * height).asByteBuffer();
      for (int y = 0; y < Skim.HEIGHT; y++) {
        int row = (2 * y + 1) * height / (2 * Skim.HEIGHT) * stride;
        for (int x = 0; x < Skim.WIDTH; x++) {
          points[at++] = bytes.get(row + (2 * x + 1) * width / (2 * Skim.WIDTH));
        }
      }
    }
    return points;
  }

  /** Summed over the planes, it is about what red, green and blue differ by, or more. */
  private static int difference(byte[] one, byte[] other) {
    int sum = 0;
    for (int at = 0; at < one.length; at++) {
      sum += Math.abs((one[at] & 0xff) - (other[at] & 0xff));
    }
    return sum / POINTS;
  }

  @Override
  public void close() {
    av_frame_free(newest);
  }
}
