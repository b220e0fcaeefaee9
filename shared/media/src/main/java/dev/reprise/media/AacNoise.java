package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AAC;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_find;

import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avutil.AVOption;
import org.bytedeco.javacpp.IntPointer;
import org.jspecify.annotations.Nullable;

/**
 * The state of the generator with which FFmpeg's AAC decoder fills noisy bands. It runs on from the
 * start of a track, so a decoder that begins later gives other samples unless it is set.
 *
 * <p>FFmpeg has no call for it. It is the one field of a new decoder that holds the seed, and lies
 * before a field whose place FFmpeg does publish, which bounds the search. Should a later version
 * differ, nothing is found, nothing is written, and a test fails.
 */
final class AacNoise {
  private static final int SEED = 0x1f2e3d4c;
  private static final String LATER_OPTION = "dual_mono_mode";

  private final IntPointer fields;
  private final int place;

  private AacNoise(IntPointer fields, int place) {
    this.fields = fields;
    this.place = place;
  }

  /** Of a decoder that has decoded nothing yet. It is good until that is freed. */
  static @Nullable AacNoise of(AVCodecContext codec) {
    AVOption later =
        codec.codec_id() == AV_CODEC_ID_AAC
            ? av_opt_find(codec.priv_data(), LATER_OPTION, null, 0, 0)
            : null;
    if (later == null) {
      return null;
    }
    IntPointer fields = new IntPointer(codec.priv_data());
    int[] values = new int[later.offset() / Integer.BYTES];
    fields.get(values);
    int[] places = IntStream.range(0, values.length).filter(i -> values[i] == SEED).toArray();
    return places.length == 1 ? new AacNoise(fields, places[0]) : null;
  }

  int get() {
    return fields.get(place);
  }

  void set(int state) {
    fields.put(place, state);
  }
}
