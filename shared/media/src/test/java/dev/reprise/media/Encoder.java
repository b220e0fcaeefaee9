package dev.reprise.media;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_GLOBAL_HEADER;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avcodec.FF_COMPLIANCE_EXPERIMENTAL;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_rescale_ts;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_side_data_new;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_from_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avformat.AVFMT_GLOBALHEADER;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_DEFAULT;
import static org.bytedeco.ffmpeg.global.avformat.av_interleaved_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_FLT;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_S16;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_S32;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_U8;
import static org.bytedeco.ffmpeg.global.avutil.av_channel_layout_copy;
import static org.bytedeco.ffmpeg.global.avutil.av_channel_layout_default;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_parse_string;
import static org.bytedeco.ffmpeg.global.avutil.av_display_matrix_flip;
import static org.bytedeco.ffmpeg.global.avutil.av_display_rotation_set;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_get_bytes_per_sample;
import static org.bytedeco.ffmpeg.global.avutil.av_get_packed_sample_fmt;
import static org.bytedeco.ffmpeg.global.avutil.av_make_q;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;
import static org.bytedeco.ffmpeg.global.avutil.av_sample_fmt_is_planar;

import dev.reprise.core.output.Picture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avcodec.AVPacketSideData;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.IntPointer;
import org.jspecify.annotations.Nullable;

/** Encodes one stream of a {@link Recording}, a frame at a time. */
final class Encoder {
  private static final int FRAMES_PER_SECOND = 25;

  private final AVFormatContext output;
  private final AVCodecContext codec;
  private final AVStream stream;
  private final Recording.@Nullable Track track;
  private final long end;
  private @Nullable Film film;
  private long position;

  private Encoder(
      AVFormatContext output,
      AVCodecContext codec,
      Recording.@Nullable Track track,
      long end,
      String options) {
    this.output = output;
    this.codec = codec;
    this.track = track;
    this.end = end;
    if ((output.oformat().flags() & AVFMT_GLOBALHEADER) != 0) {
      codec.flags(codec.flags() | AV_CODEC_FLAG_GLOBAL_HEADER);
    }
    codec.strict_std_compliance(FF_COMPLIANCE_EXPERIMENTAL);
    AVDictionary settings = dictionary(options);
    check(avcodec_open2(codec, null, settings));
    av_dict_free(settings);
    stream = avformat_new_stream(output, null);
    stream.time_base(codec.time_base());
    check(avcodec_parameters_from_context(stream.codecpar(), codec));
  }

  static Encoder audio(AVFormatContext output, Recording.Track track, String options) {
    AVCodec encoder = avcodec_find_encoder_by_name(track.encoder);
    AVCodecContext codec = avcodec_alloc_context3(encoder);
    codec.sample_rate(track.rate).time_base(av_make_q(1, track.rate));
    codec.sample_fmt(encoder.sample_fmts().get());
    av_channel_layout_default(codec.ch_layout(), track.channels);
    long end = Math.round((track.start + track.seconds) * track.rate);
    Encoder audio = new Encoder(output, codec, track, end, options);
    audio.position = Math.round(track.start * track.rate);
    audio.stream.disposition(track.isDefault ? AV_DISPOSITION_DEFAULT : 0);
    return audio;
  }

  static Encoder video(AVFormatContext output, Film film, String options) {
    AVCodec encoder = avcodec_find_encoder_by_name(film.encoder);
    AVCodecContext codec = avcodec_alloc_context3(encoder);
    Picture first = requireNonNull(film.painter.apply(0));
    codec.width(first.width()).height(first.height()).pix_fmt(encoder.pix_fmts().get());
    codec.time_base(av_make_q(1, FRAMES_PER_SECOND)).framerate(av_make_q(FRAMES_PER_SECOND, 1));
    codec.sample_aspect_ratio(av_make_q(film.pixelWidth, 1));
    Encoder video = new Encoder(output, codec, null, film.frames, options);
    video.film = film;
    video.stream.sample_aspect_ratio(codec.sample_aspect_ratio());
    if (film.clockwiseDegrees != 0 || film.mirrored) {
      turn(video.stream.codecpar(), film);
    }
    return video;
  }

  private static void turn(AVCodecParameters track, Film film) {
    AVPacketSideData list = new AVPacketSideData(null);
    int[] count = {0};
    IntPointer matrix =
        new IntPointer(
            av_packet_side_data_new(list, count, AV_PKT_DATA_DISPLAYMATRIX, 9 * Integer.BYTES, 0)
                .data());
    av_display_rotation_set(matrix, film.clockwiseDegrees);
    av_display_matrix_flip(matrix, film.mirrored ? 1 : 0, 0);
    track.coded_side_data(list).nb_coded_side_data(count[0]);
  }

  static AVDictionary dictionary(String options) {
    AVDictionary dictionary = new AVDictionary(null);
    check(av_dict_parse_string(dictionary, options, "=", ":", 0));
    return dictionary;
  }

  static void check(int status) {
    assertThat(status).as("FFmpeg's status").isNotNegative();
  }

  double seconds() {
    return position * av_q2d(codec.time_base());
  }

  /** False once the stream is finished, and its encoder freed. */
  boolean writeFrame() {
    if (position >= end) {
      send(null);
      avcodec_free_context(codec);
      return false;
    }
    AVFrame frame = av_frame_alloc().pts(position);
    if (track == null) {
      paint(frame, requireNonNull(film));
      position++;
    } else {
      boolean inGap = seconds() >= track.gapFrom && seconds() < track.gapTo;
      position += sound(frame, track);
      if (!inGap) {
        send(frame);
      }
    }
    av_frame_free(frame);
    return true;
  }

  private void paint(AVFrame frame, Film film) {
    Picture picture = film.painter.apply((int) position);
    if (picture != null) {
      Rasters.allocate(frame, AV_PIX_FMT_RGB24, picture.width(), picture.height());
      Rasters.lay(picture, frame, 0, 0);
      try (Scaler scaler = new Scaler(codec.pix_fmt(), Scaler.CAREFUL)) {
        send(
            scaler
                .scale(frame, picture.width(), picture.height())
                .pts(film.firstFrame + position)
                .duration(1));
      }
    }
  }

  private int sound(AVFrame frame, Recording.Track track) {
    int samples =
        (int) Math.min(end - position, codec.frame_size() > 0 ? codec.frame_size() : 1000);
    frame.nb_samples(samples).format(codec.sample_fmt()).sample_rate(track.rate);
    av_channel_layout_copy(frame.ch_layout(), codec.ch_layout());
    check(av_frame_get_buffer(frame, 0));
    boolean planar = av_sample_fmt_is_planar(frame.format()) != 0;
    int format = av_get_packed_sample_fmt(frame.format());
    int width = av_get_bytes_per_sample(format);
    for (int channel = 0; channel < track.channels; channel++) {
      ByteBuffer plane =
          frame.data(planar ? channel : 0).capacity(frame.linesize(0)).asByteBuffer();
      plane.order(ByteOrder.nativeOrder());
      for (int i = 0; i < samples; i++) {
        double value = track.signal.applyAsDouble(channel, (position + i) / (double) track.rate);
        int at = width * (planar ? i : i * track.channels + channel);
        switch (format) {
          case AV_SAMPLE_FMT_U8 -> plane.put(at, (byte) Math.round(128 + value * 0x1p7));
          case AV_SAMPLE_FMT_S16 -> plane.putShort(at, (short) Math.round(value * 0x1p15));
          case AV_SAMPLE_FMT_S32 -> plane.putInt(at, (int) Math.round(value * 0x1p31));
          case AV_SAMPLE_FMT_FLT -> plane.putFloat(at, (float) value);
          default -> plane.putDouble(at, value);
        }
      }
    }
    return samples;
  }

  private void send(@Nullable AVFrame frame) {
    check(avcodec_send_frame(codec, frame));
    AVPacket packet = av_packet_alloc();
    while (avcodec_receive_packet(codec, packet) >= 0) {
      packet.duration(Math.max(1, packet.duration()));
      av_packet_rescale_ts(packet, codec.time_base(), stream.time_base());
      check(av_interleaved_write_frame(output, packet.stream_index(stream.index())));
    }
    av_packet_free(packet);
  }
}
