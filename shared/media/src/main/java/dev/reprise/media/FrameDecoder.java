package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_ALL;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_DEFAULT;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_NONREF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.AV_EF_EXPLODE;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;

import dev.reprise.core.Limits;
import dev.reprise.core.error.BadInputException;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** Decodes the packets of one video track, or one still picture. */
final class FrameDecoder implements AutoCloseable {

  private final AVCodecContext codec;

  /**
   * @param lulls given for a skim, where speed matters more than the exact pixels
   */
  FrameDecoder(AVCodecParameters parameters, @Nullable Lulls lulls) {
    this(parameters, lulls, Limits.FRAME_PIXELS);
  }

  private FrameDecoder(AVCodecParameters parameters, @Nullable Lulls lulls, long mostPixels) {
    AVCodec decoder = avcodec_find_decoder(parameters.codec_id());
    if (decoder == null) {
      throw new BadInputException(
          "there is no decoder for the video (%s); convert it to H.264"
              .formatted(avcodec_get_name(parameters.codec_id()).getString()));
    }
    codec = avcodec_alloc_context3(decoder);
    int status = avcodec_parameters_to_context(codec, parameters);
    codec.max_pixels(mostPixels);
    if (lulls != null) {
      codec.skip_loop_filter(AVDISCARD_ALL);
      if (canSkip()) {
        lulls.watch(codec);
      }
    }
    if (status < 0 || avcodec_open2(codec, decoder, (AVDictionary) null) < 0) {
      close();
      throw new BadInputException(
          "the picture's settings are damaged or unsupported; export the file again");
    }
  }

  /** Decodes a packet that is a whole picture. */
  static void decodeAlone(AVCodecParameters parameters, AVPacket packet, AVFrame into) {
    try (FrameDecoder decoder = new FrameDecoder(parameters, null, Limits.PICTURE_PIXELS)) {
      if (parameters.codec_id() == AV_CODEC_ID_MJPEG) {
        // Or half of a file would pass for a picture.
        decoder.codec.err_recognition(AV_EF_EXPLODE);
      }
      if (!decoder.send(packet, false) || !decoder.send(null, false) || decoder.receive(into) < 0) {
        throw Refusals.unreadablePicture();
      }
    }
  }

  /**
   * False if the packet is damaged.
   *
   * @param packet null at the end
   * @param unwanted whether its frame matters only if others are predicted from it
   */
  boolean send(@Nullable AVPacket packet, boolean unwanted) {
    boolean skips = unwanted && canSkip();
    codec.skip_frame(skips ? AVDISCARD_NONREF : AVDISCARD_DEFAULT);
    return avcodec_send_packet(codec, packet) >= 0 || skips;
  }

  /** In HEVC, a frame that is marked as no reference may still be one for a higher layer. */
  private boolean canSkip() {
    return codec.codec_id() == AV_CODEC_ID_H264;
  }

  /** How many packets late each frame comes out, so that B-frames can be put in order. */
  int framesHeldBack() {
    return codec.has_b_frames();
  }

  /** FFmpeg's status. */
  int receive(AVFrame into) {
    return avcodec_receive_frame(codec, into);
  }

  @Override
  public void close() {
    avcodec_free_context(codec);
  }
}
