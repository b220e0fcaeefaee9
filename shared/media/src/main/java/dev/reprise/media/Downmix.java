package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avutil.AV_CHAN_FRONT_CENTER;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_FLT;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_S16;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_S32;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_S64;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_U8;
import static org.bytedeco.ffmpeg.global.avutil.av_channel_layout_channel_from_index;
import static org.bytedeco.ffmpeg.global.avutil.av_get_bytes_per_sample;
import static org.bytedeco.ffmpeg.global.avutil.av_get_packed_sample_fmt;
import static org.bytedeco.ffmpeg.global.avutil.av_sample_fmt_is_planar;

import dev.reprise.core.error.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avutil.AVChannelLayout;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.ShortPointer;
import org.jspecify.annotations.Nullable;

/** Turns decoded frames of any sample format and layout into mono, and collects them. */
final class Downmix implements Consumer<AVFrame> {
  /** The first two channels cancel when their sum has this little of their difference's energy. */
  private static final double CANCELLED_ENERGY = 0.05;

  /** Floating-point sound may pass full scale, but only damage goes this far. */
  private static final float LOUDEST = 16;

  private float[] mono = new float[0];
  private int length;
  private float[] channels = new float[0];

  private @Nullable Solo solo;

  /** One channel of so many, in place of their mix. */
  record Solo(int channel, int count) {}

  void take(@Nullable Solo wanted) {
    solo = wanted;
  }

  float[] samples() {
    return mono;
  }

  void clear() {
    length = 0;
  }

  @Override
  public void accept(AVFrame frame) {
    int samples = frame.nb_samples();
    AVChannelLayout layout = frame.ch_layout();
    int count = layout.nb_channels();
    boolean planar = av_sample_fmt_is_planar(frame.format()) != 0;
    if (channels.length < samples * count) {
      channels = new float[samples * count];
    }
    if (mono.length < length + samples) {
      mono = Arrays.copyOf(mono, 2 * (length + samples));
    }
    int format = av_get_packed_sample_fmt(frame.format());
    for (int plane = 0; plane < (planar ? count : 1); plane++) {
      read(frame.extended_data(plane), format, plane * samples, planar ? samples : samples * count);
    }
    mix(
        solo == null ? weights(layout, count) : weights(solo, count),
        samples,
        planar ? samples : 1,
        planar ? 1 : count);
    length += samples;
  }

  private void read(BytePointer plane, int format, int at, int count) {
    switch (format) {
      case AV_SAMPLE_FMT_FLT -> new FloatPointer(plane).get(channels, at, count);
      case AV_SAMPLE_FMT_S16 -> {
        short[] values = new short[count];
        new ShortPointer(plane).get(values);
        for (int i = 0; i < count; i++) {
          channels[at + i] = values[i] * 0x1p-15f;
        }
      }
      default -> {
        int width = av_get_bytes_per_sample(format);
        ByteBuffer bytes =
            plane.capacity((long) count * width).asByteBuffer().order(ByteOrder.nativeOrder());
        for (int i = 0; i < count; i++) {
          channels[at + i] = nextValue(bytes, format);
        }
      }
    }
  }

  private static float nextValue(ByteBuffer bytes, int format) {
    return switch (format) {
      case AV_SAMPLE_FMT_U8 -> (Byte.toUnsignedInt(bytes.get()) - 128) * 0x1p-7f;
      case AV_SAMPLE_FMT_S32 -> bytes.getInt() * 0x1p-31f;
      case AV_SAMPLE_FMT_S64 -> bytes.getLong() * 0x1p-63f;
      default -> (float) bytes.getDouble();
    };
  }

  private void mix(float[] weights, int samples, int channelStep, int sampleStep) {
    if (solo == null && weights.length > 1 && firstTwoCancel(samples, channelStep, sampleStep)) {
      weights[1] = -weights[1];
    }
    for (int i = 0; i < samples; i++) {
      float sum = 0;
      for (int channel = 0; channel < weights.length; channel++) {
        sum += weights[channel] * channels[channel * channelStep + i * sampleStep];
      }
      // False for NaN as well.
      mono[length + i] = Math.abs(sum) <= LOUDEST ? sum : 0;
    }
  }

  /** Judged frame by frame, so that it needs no history and follows a fault that comes and goes. */
  private boolean firstTwoCancel(int samples, int channelStep, int sampleStep) {
    double sumEnergy = 0;
    double differenceEnergy = 0;
    for (int i = 0; i < samples; i++) {
      float left = channels[i * sampleStep];
      float right = channels[channelStep + i * sampleStep];
      sumEnergy += (left + right) * (left + right);
      differenceEnergy += (left - right) * (left - right);
    }
    return sumEnergy < CANCELLED_ENERGY * differenceEnergy;
  }

  private static float[] weights(Solo solo, int count) {
    if (count != solo.count()) {
      throw new BadInputException(
          "the recipe names %s channels, but the sound has %s. Name each, or leave out \"channels\""
              .formatted(solo.count(), count));
    }
    float[] weights = new float[count];
    weights[solo.channel()] = 1;
    return weights;
  }

  private static float[] weights(AVChannelLayout layout, int count) {
    float[] weights = new float[count];
    float total = 0;
    for (int i = 0; i < count; i++) {
      weights[i] = count <= 2 ? 1 : weight(av_channel_layout_channel_from_index(layout, i));
      total += weights[i];
    }
    for (int i = 0; i < count; i++) {
      weights[i] /= total;
    }
    return weights;
  }

  /**
   * Dialogue is in the centre. The bass channel counts too, because a multitrack recorder's fourth
   * microphone is often labelled so.
   */
  private static float weight(int channel) {
    return channel == AV_CHAN_FRONT_CENTER ? 2 : 1;
  }
}
