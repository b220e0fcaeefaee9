package dev.reprise.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.BadInputException;
import dev.reprise.media.testing.Spoilt;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cut and corrupted files give what they hold, or a reason. */
class DamageTest {
  private static final String FORMATS =
      """
      wav,      pcm_s16le,  ''
      aiff,     pcm_s16be,  ''
      flac,     flac,       ''
      mp3,      libmp3lame, ''
      mp4,      alac,       movflags=faststart
      matroska, flac,       ''
      ogg,      libopus,    ''
      avi,      mp2,        ''
      flv,      aac,        ''
      """;

  @ParameterizedTest
  @CsvSource(textBlock = FORMATS)
  void aCutOffFileSaysWhereItEnds(String muxer, String encoder, String options) {
    byte[] bytes = new Recording(muxer).audio(encoder, 16000).options(options).bytes();

    Scanned cut = Scanned.of(Arrays.copyOf(bytes, bytes.length * 6 / 10));

    assertThat(cut.seconds()).isBetween(6.0, 9.0);
    assertThat(cut.timeline().notes())
        .contains(
            "the file is cut off: it ends at " + Timestamps.clock(cut.timeline().durationNs()));
    assertThat(cut.samples(Scanned.span(0, 6)))
        .isEqualTo(Scanned.of(bytes).samples(Scanned.span(0, 6)));
    assertThat(Scanned.scan(cut.source(), 11)).isEqualTo(cut.timeline());
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      mpegts, aac,        16000, ''
      mpegts, mp2,        48000, mpegts_m2ts_mode=1
      mpeg,   mp2,        44100, ''
      adts,   aac,        16000, ''
      webm,   libopus,    48000, live=1
      mp3,    libmp3lame, 8000,  write_xing=0
      mp3,    libmp3lame, 22050, write_xing=0
      mp3,    libmp3lame, 44100, write_xing=0:flags=qscale:global_quality=236
      mp2,    mp2,        48000, ''
      ac3,    ac3,        44100, ''
      flv,    aac,        16000, flvflags=no_duration_filesize
      asf,    wmav2,      16000, ''
      caf,    pcm_s16le,  16000, ''
      w64,    pcm_s16le,  16000, ''
      """)
  void aStreamThatStopsInAPacketSaysSo(String muxer, String encoder, int rate, String options) {
    byte[] bytes =
        new Recording(muxer)
            .audio(encoder, rate, track -> track.seconds = 7)
            .options(options)
            .bytes();
    Scanned cut = Scanned.of(Arrays.copyOf(bytes, bytes.length * 8 / 10 + 25));

    assertThat(Scanned.of(bytes).timeline().notes()).isEmpty();
    assertThat(cut.timeline().notes())
        .containsExactly(
            "the file is cut off: it ends at " + Timestamps.clock(cut.timeline().durationNs()));
    assertThat(Scanned.scan(cut.source(), 11)).isEqualTo(cut.timeline());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 32_000})
  void aWavIsHeardBeyondTheLengthThatItsRecorderLastWrote(int claimed) {
    byte[] bytes = new Recording("wav").audio("pcm_s16le", 16000).bytes();
    float[] whole = Scanned.of(bytes).whole();
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(4, claimed + 36)
        .putInt(40, claimed);
    Scanned file = Scanned.of(bytes);

    assertThat(file.whole()).isEqualTo(whole);
    file.assertAlikeInPieces();
  }

  @ParameterizedTest
  @ValueSource(strings = {"id3 \0\40\0\0", "ID3\3\0\0\0\0"})
  void aTagAfterAWavIsNotSound(String head) {
    byte[] bytes = new Recording("wav").audio("pcm_s16le", 16000).bytes();

    assertThat(
            Scanned.of(Scanned.joined(bytes, Arrays.copyOf(head.getBytes(ISO_8859_1), 8200)))
                .seconds())
        .isEqualTo(13);
  }

  @ParameterizedTest
  @CsvSource({"aiff, pcm_s16be", "mp4, alac", "mov, pcm_s16le", "asf, wmav2", "flv, pcm_s16le"})
  void aFileThatGoesOnUnreadSaysSo(String muxer, String encoder) {
    byte[] bytes = new Recording(muxer).audio(encoder, 22050, track -> track.seconds = 3).bytes();

    assertThat(Scanned.of(Scanned.joined(bytes, bytes)).timeline().notes())
        .singleElement()
        .asString()
        .matches("what follows 0:00:0[23].* joined on");
  }

  @Test
  void aCutOffVideoEndsAtItsLastFrame() {
    byte[] bytes = new Recording("mp4").video(10).options("movflags=faststart").bytes();

    Scanned cut = Scanned.of(Arrays.copyOf(bytes, bytes.length * 3 / 4));

    assertThat(cut.seconds()).isBetween(1.0, 8.0);
    assertThat(cut.timeline().notes()).singleElement().asString().contains("cut off");
  }

  @Test
  void damagedPacketsBecomeSilenceUnlessTheyAreMostOfASpan() {
    byte[] bytes = new Recording("mp4").audio("aac", 16000).bytes();
    Arrays.fill(bytes, bytes.length * 3 / 10, bytes.length / 2, (byte) 0x55);

    Scanned file = Scanned.of(bytes);

    assertThat(file.timeline().notes()).singleElement().asString().contains("damaged");
    assertThat(file.samples(Scanned.span(5, 5.5))).containsOnly(0);
    assertThat(file.distanceFromTone(8, 12, 0)).isLessThan(0.06);
    assertThat(file.whole().length / 16_000).isEqualTo(13);
    assertThatThrownBy(() -> file.samples(Scanned.span(4, 7)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("0:00:04.0 to 0:00:07.0");
  }

  @ParameterizedTest
  @CsvSource(textBlock = FORMATS + "mpegts, aac, ''\nadts, aac, ''\nwebm, libopus, live=1")
  void anyDamageEndsInSamplesOrAReason(String muxer, String encoder, String options) {
    Recording recording = new Recording(muxer).audio(encoder, 16000, track -> track.seconds = 7);

    assertSurvivesDamage(recording.options(options).bytes(), 40);
  }

  static void assertSurvivesDamage(byte[] original, int copies) {
    Random random = new Random(original.length);
    for (int copy = 0; copy < copies; copy++) {
      byte[] bytes = Spoilt.copy(original, copy, random);
      try {
        Scanned file = Scanned.of(bytes);
        assertThat(file.timeline().durationNs()).isNotNegative();
        assertThat(Scanned.scan(file.source(), 3).durationNs()).isNotNegative();
        assertFinite(file.samples(Scanned.span(0, 5)));
        assertFinite(file.samples(Scanned.span(5, 10)));
      } catch (BadInputException e) {
        assertThat(e).hasMessageContaining("; ").hasMessageNotContaining("\n");
      }
    }
  }

  private static void assertFinite(float[] samples) {
    assertThat(IntStream.range(0, samples.length).allMatch(i -> Float.isFinite(samples[i])))
        .isTrue();
  }
}
