package dev.reprise.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.port.Timeline;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Windows, joined, equal one decode from start to end, at the times a player shows. */
class FormatsTest {
  /** The delay is the encoder's priming, in containers that have no way to trim it. */
  @ParameterizedTest(name = "{1} in {0} at {2} Hz {5}")
  @CsvSource(
      textBlock =
          """
          # muxer,  encoder,    rate, channels, delay, options
          wav,      pcm_s16le,  16000, 1, 0,    ''
          wav,      pcm_s16le,  24000, 1, 0,    ''
          wav,      pcm_u8,      8000, 1, 0,    ''
          wav,      pcm_s24le,  44101, 2, 0,    ''
          wav,      pcm_f32le,  96000, 1, 0,    rf64=always
          wav,      pcm_f64le,  11025, 1, 0,    ''
          wav,      pcm_mulaw,   8000, 1, 0,    ''
          wav,      adpcm_ms,   22050, 2, 0,    ''
          w64,      pcm_s16le,  16000, 1, 0,    ''
          aiff,     pcm_s16be,  44100, 2, 0,    ''
          au,       pcm_s16be,   8000, 1, 0,    ''
          flac,     flac,       44100, 2, 0,    ''
          ogg,      flac,       22050, 1, 0,    ''
          matroska, flac,       44100, 1, 0,    ''
          matroska, pcm_s16le,  22050, 1, 0,    ''
          mov,      pcm_s16le,  48000, 2, 0,    ''
          mp4,      alac,       44100, 2, 0,    ''
          caf,      alac,       22050, 1, 0,    ''
          wv,       wavpack,    22050, 1, 0,    ''
          tta,      tta,        22050, 1, 0,    ''
          mp3,      libmp3lame, 22050, 1, 0,    ''
          mp3,      libmp3lame, 44100, 2, 1105, write_xing=0:flags=qscale:global_quality=236
          avi,      libmp3lame, 22050, 1, 1105, ''
          mp4,      aac,        44100, 1, 0,    ''
          mp4,      aac,        16000, 1, 1024, movflags=empty_moov:frag_duration=1000000
          adts,     aac,        16000, 1, 1024, ''
          mpegts,   aac,        16000, 1, 1024, ''
          flv,      aac,        16000, 1, 1024, ''
          ogg,      libopus,    48000, 1, 0,    ''
          webm,     libopus,    48000, 2, 0,    live=1
          ogg,      vorbis,     44100, 2, 0,    ''
          mpegts,   mp2,        48000, 1, 481,  ''
          mpeg,     mp2,        44100, 1, 481,  ''
          dts,      dca,        48000, 1, 512,  ''
          latm,     aac,        16000, 1, 1024, ''
          ac3,      ac3,        48000, 6, 256,  ''
          eac3,     eac3,       48000, 2, 256,  ''
          wav,      adpcm_ima_wav, 8000, 1, 0,  ''
          asf,      wmav2,      16000, 1, -512, ''
          """)
  void windowsEqualTheWhole(
      String muxer, String encoder, int rate, int channels, int delaySamples, String options) {

    Scanned file =
        Scanned.of(
            new Recording(muxer)
                .audio(encoder, rate, track -> track.channels = channels)
                .options(options));

    assertThat(file.timeline().type()).isEqualTo(Timeline.Type.AUDIO);
    assertThat(file.timeline().notes()).isEmpty();
    assertThat(file.seconds()).isCloseTo(13, within(delaySamples == 0 ? 0.07 : 0.15));
    assertThat(file.distanceFromTone(9, 12, delaySamples / (double) rate)).isLessThan(0.06);
    file.assertAlikeInPieces();
    assertThat(Scanned.largestDifference(file.whole(), file.inOnePass())).isLessThan(0.01);
  }

  @ParameterizedTest
  @CsvSource({"ogg, libspeex, 16000", "amr, libopencore_amrnb, 8000"})
  void speechCodecsKeepTheirLength(String muxer, String encoder, int rate) {
    Scanned file = Scanned.of(new Recording(muxer).audio(encoder, rate));

    assertThat(file.seconds()).isCloseTo(13, within(0.05));
    assertSameLoudness(file);
  }

  /** Hiss is where a decoder makes up the most. */
  @ParameterizedTest
  @CsvSource({
    "mp4, aac, true",
    "adts, aac, true",
    "matroska, aac, true",
    "mpegts, aac, true",
    "flv, aac, true",
    "ac3, ac3, true",
    "mp4, eac3, true",
    "mp3, libmp3lame, true",
    "ogg, vorbis, true",
    "latm, aac, false",
    "ogg, libopus, false",
    "asf, wmav2, false"
  })
  void noiseIsTheSameInEveryWindow(String muxer, String encoder, boolean isAsInOnePass) {
    Random random = new Random(1);
    Scanned file =
        Scanned.of(
            new Recording(muxer)
                .audio(
                    encoder,
                    48000,
                    track -> {
                      track.channels = 2;
                      track.seconds = 10;
                      track.signal = (c, t) -> random.nextGaussian() / 10;
                    })
                .options("b=64000"));

    assertSameLoudness(file);
    if (isAsInOnePass) {
      assertThat(Scanned.largestDifference(file.whole(), file.inOnePass())).isZero();
    }
  }

  /** Within a decibel of one pass, in every tenth of a second. */
  private static void assertSameLoudness(Scanned file) {
    file.assertAlikeInPieces();
    float[] whole = file.inOnePass();
    float[] joined = file.whole();
    for (int from = 0; from + 1600 <= whole.length; from += 1600) {
      assertThat(decibels(joined, from)).isCloseTo(decibels(whole, from), within(1.0));
    }
  }

  private static double decibels(float[] samples, int from) {
    return 10
        * Math.log10(
            IntStream.range(from, from + 1600).mapToDouble(i -> samples[i] * samples[i]).sum());
  }

  @Test
  void thereIsSilenceBeforeTheStartAndAfterTheEnd() {
    Scanned file =
        Scanned.of(new Recording("flac").audio("flac", 44100, track -> track.seconds = 1));

    float[] samples = file.samples(Scanned.span(-1, 3));

    assertThat(samples).hasSize(64_000);
    assertThat(Arrays.copyOfRange(samples, 0, 16_000)).containsOnly(0);
    assertThat(Arrays.copyOfRange(samples, 16_000, 32_000)).isEqualTo(file.whole());
    assertThat(Arrays.copyOfRange(samples, 32_000, 64_000)).containsOnly(0);
  }
}
