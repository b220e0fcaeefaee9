package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_BITEXACT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_QSCALE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ420P;
import static org.bytedeco.ffmpeg.global.avutil.FF_QP2LAMBDA;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_make_q;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** Encodes pictures as JPEG. */
final class JpegWriter {
  /** From 2, the best, to 31. */
  private static final int QUANTISER = 4;

  private JpegWriter() {}

  static byte[] write(Picture picture) {
    AVCodecContext codec = avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_MJPEG));
    AVFrame rgb = av_frame_alloc();
    AVPacket packet = av_packet_alloc();
    try (Scaler scaler = new Scaler(AV_PIX_FMT_YUVJ420P, Scaler.CAREFUL)) {
      Rasters.allocate(rgb, AV_PIX_FMT_RGB24, picture.width(), picture.height());
      Rasters.lay(picture, rgb, 0, 0);
      AVFrame frame = scaler.scale(rgb, picture.width(), picture.height());
      codec.width(frame.width()).height(frame.height()).pix_fmt(frame.format());
      codec.time_base(av_make_q(1, 1)).flags(AV_CODEC_FLAG_QSCALE | AV_CODEC_FLAG_BITEXACT);
      if (avcodec_open2(codec, null, (AVDictionary) null) < 0
          || avcodec_send_frame(codec, frame.quality(QUANTISER * FF_QP2LAMBDA)) < 0
          || avcodec_receive_packet(codec, packet) < 0) {
        throw new BadInputException("the picture is too large for a JPEG; scale it down");
      }
      byte[] bytes = new byte[packet.size()];
      packet.data().get(bytes);
      return bytes;
    } finally {
      av_packet_free(packet);
      av_frame_free(rgb);
      avcodec_free_context(codec);
    }
  }
}
