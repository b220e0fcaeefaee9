package dev.reprise.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.BadInputException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        .contains("the file is cut off: it ends at " + Times.clock(cut.timeline().durationNs()));
    assertThat(cut.samples(Scanned.span(0, 6)))
        .isEqualTo(Scanned.of(bytes).samples(Scanned.span(0, 6)));
    assertThat(Scanned.scan(cut.source(), 11)).isEqualTo(cut.timeline());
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
    byte[] bytes = new Recording("mp4").audio("aac", 16000).options("aac_pns=0").bytes();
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
      boolean cut = copy % 4 == 0;
      byte[] bytes =
          Arrays.copyOf(original, cut ? random.nextInt(original.length) : original.length);
      // Headers are small, and most of what can go wrong is in them.
      int reach = copy % 2 == 0 ? bytes.length : Math.min(bytes.length, 600);
      for (int flips = cut ? 0 : 1 + random.nextInt(20); flips > 0; flips--) {
        bytes[random.nextInt(reach)] ^= (byte) (1 << random.nextInt(8));
      }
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
