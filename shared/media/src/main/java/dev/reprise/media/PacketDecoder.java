package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AAC;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AC3;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_EAC3;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MP2;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MP3;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_PCM_ALAW;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_PCM_MULAW;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_SPEEX;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_VORBIS;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_PROP_LOSSLESS;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_SKIP_SAMPLES;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PROFILE_AAC_LOW;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_get_side_data;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_descriptor_get;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;

import dev.reprise.core.error.BadInputException;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVRational;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.jspecify.annotations.Nullable;

/** Decodes the packets of one audio track. */
final class PacketDecoder implements AutoCloseable {
  private static final int LOWEST_RATE = 1000;
  private static final int HIGHEST_RATE = 768_000;

  /** In the side data that trims a packet, the second 32-bit field counts samples at its end. */
  private static final int END_TRIM_FIELD = 1;

  private final AVCodecContext codec;
  private final AVFrame frame;
  private final AVRational timeBase;
  private final boolean keepsEndPadding;
  private final @Nullable AacNoise noise;
  private Sound lastGood = Sound.NOTHING;

  PacketDecoder(AVStream stream, Container container) {
    int id = stream.codecpar().codec_id();
    AVCodec decoder = decoderFor(id);
    codec = avcodec_alloc_context3(decoder);
    frame = av_frame_alloc();
    codec.pkt_timebase(stream.time_base());
    timeBase = codec.pkt_timebase();
    // FFmpeg finds an MP3's padding by timestamp, so it would trim only if it had never sought.
    keepsEndPadding = container == Container.MP3;
    if (id == AV_CODEC_ID_AC3 || id == AV_CODEC_ID_EAC3) {
      // Each frame's dither then comes from its own bytes.
      av_opt_set(codec.priv_data(), "cons_noisegen", "1", 0);
    }
    if (avcodec_parameters_to_context(codec, stream.codecpar()) < 0
        || avcodec_open2(codec, decoder, (AVDictionary) null) < 0) {
      close();
      throw new BadInputException(
          "the audio track's settings are damaged or unsupported; export the file again");
    }
    noise = AacNoise.of(codec);
  }

  private static AVCodec decoderFor(int id) {
    return switch (id) {
      // This FFmpeg's own decoder gives twice the samples for wideband.
      case AV_CODEC_ID_SPEEX -> avcodec_find_decoder_by_name("libspeex");
      // The usual one carries its rounding errors forward.
      case AV_CODEC_ID_MP2 -> avcodec_find_decoder_by_name("mp2float");
      default -> avcodec_find_decoder(id);
    };
  }

  /**
   * Whether a decoder that begins midway never comes to give the very samples of one that began at
   * the start, because it keeps a generator of noise or a predictor running.
   */
  static boolean drifts(AVCodecParameters track) {
    return switch (track.codec_id()) {
      case AV_CODEC_ID_AAC -> track.profile() != AV_PROFILE_AAC_LOW;
      case AV_CODEC_ID_MP2,
          AV_CODEC_ID_MP3,
          AV_CODEC_ID_VORBIS,
          AV_CODEC_ID_AC3,
          AV_CODEC_ID_EAC3,
          AV_CODEC_ID_PCM_ALAW,
          AV_CODEC_ID_PCM_MULAW ->
          false;
      default -> (avcodec_descriptor_get(track.codec_id()).props() & AV_CODEC_PROP_LOSSLESS) == 0;
    };
  }

  int noise() {
    return noise == null ? 0 : noise.get();
  }

  void setNoise(int state) {
    if (noise != null && state != 0) {
      noise.set(state);
    }
  }

  /**
   * @param packet null to take what the decoder still holds at the end
   * @param frames is shown each decoded frame
   */
  Sound decode(@Nullable AVPacket packet, Consumer<AVFrame> frames) {
    if (packet != null && packet.size() == 0) {
      // An empty packet would tell the decoder that the track has ended.
      return Sound.NOTHING;
    }
    if (packet != null && keepsEndPadding) {
      keepEndPadding(packet);
    }
    boolean failed = avcodec_send_packet(codec, packet) < 0;
    int samples = 0;
    int rate = 0;
    Long stampNs = null;
    int status;
    while ((status = avcodec_receive_frame(codec, frame)) >= 0) {
      int frameRate = frame.sample_rate();
      if (frameRate < LOWEST_RATE || frameRate > HIGHEST_RATE) {
        failed = true;
        continue;
      }
      if (samples == 0) {
        rate = frameRate;
        stampNs = frame.pts() == AV_NOPTS_VALUE ? null : Timestamps.toNs(frame.pts(), timeBase);
      }
      samples += frame.nb_samples();
      frames.accept(frame);
    }
    if (samples > 0) {
      lastGood = new Sound(samples, rate, stampNs, false);
      return lastGood;
    }
    failed |= status != AVERROR_EAGAIN() && status != AVERROR_EOF;
    // Most codecs' packets are all one length, so what follows keeps its time.
    return failed && packet != null
        ? new Sound(lastGood.samples(), lastGood.rate(), null, true)
        : Sound.NOTHING;
  }

  private static void keepEndPadding(AVPacket packet) {
    BytePointer trim = av_packet_get_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, null);
    if (trim != null) {
      new IntPointer(trim).put(END_TRIM_FIELD, 0);
    }
  }

  @Override
  public void close() {
    av_frame_free(frame);
    avcodec_free_context(codec);
  }
}
