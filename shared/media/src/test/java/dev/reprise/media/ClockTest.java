package dev.reprise.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.Times;
import dev.reprise.core.port.Timeline;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sound is at the time a player shows, whatever the timestamps do. */
class ClockTest {
  private static final double CLOSE = 0.06;

  @ParameterizedTest
  @CsvSource({"matroska, flac", "matroska, aac", "mp4, aac", "mpegts, aac", "flv, aac"})
  void soundAfterAGapKeepsItsTime(String muxer, String encoder) {
    Scanned plain = Scanned.of(new Recording(muxer).audio(encoder, 16000));
    Scanned gapped =
        Scanned.of(
            new Recording(muxer)
                .audio(
                    encoder,
                    16000,
                    track -> {
                      track.gapFrom = 3;
                      track.gapTo = 8;
                    }));

    assertThat(gapped.seconds()).isCloseTo(plain.seconds(), within(0.002));
    assertThat(gapped.samples(Scanned.span(4, 7))).containsOnly(0);
    double delay = muxer.equals("mpegts") || muxer.equals("flv") ? 0.064 : 0;
    assertThat(gapped.distanceFromTone(9, 12, delay)).isLessThan(CLOSE);
    gapped.assertAlikeInPieces();
  }

  @ParameterizedTest
  @ValueSource(strings = {"matroska", "mp4", "mpegts", "flv"})
  void soundThatStartsAfterTheVideoKeepsItsTime(String muxer) {
    Scanned file =
        Scanned.of(
            new Recording(muxer)
                .video(10)
                .audio("aac", 16000, track -> track.start = 4.9)
                .options("output_ts_offset=10"));

    assertThat(file.timeline().type()).isEqualTo(Timeline.Type.VIDEO);
    assertThat(file.timeline().notes()).isEmpty();
    assertThat(file.seconds()).isCloseTo(17.9, within(0.1));
    assertThat(file.samples(Scanned.span(0, 4.8))).containsOnly(0);
    assertThat(file.distanceFromTone(5.5, 17, 0)).isLessThan(CLOSE);
    file.assertAlikeInPieces();
  }

  @ParameterizedTest
  @ValueSource(strings = {"matroska", "mp4", "mpegts", "flv", "avi"})
  void videoWithoutSoundHasItsTrueLength(String muxer) {
    String lateStart = muxer.equals("avi") ? "" : "output_ts_offset=10";
    Scanned file = Scanned.of(new Recording(muxer).video(6).options(lateStart));

    assertThat(file.timeline().type()).isEqualTo(Timeline.Type.VIDEO);
    assertThat(file.timeline().hasAudio()).isFalse();
    assertThat(file.seconds()).isCloseTo(6, within(0.001));
    assertThat(file.whole()).containsOnly(0);
    file.assertAlikeInPieces();
  }

  @ParameterizedTest
  @ValueSource(strings = {"matroska", "mp4", "mpegts", "avi"})
  void videoThatOutlastsItsSoundSetsTheLength(String muxer) {
    Scanned file =
        Scanned.of(new Recording(muxer).video(9).audio("mp2", 48000, track -> track.seconds = 5));

    assertThat(file.seconds()).isCloseTo(9, within(0.05));
    file.assertAlikeInPieces();
  }

  @ParameterizedTest
  @CsvSource({
    "mp3, libmp3lame, 44100, 48000",
    "adts, aac, 16000, 22050",
    "mpegts, mp2, 44100, 48000",
    "ogg, vorbis, 22050, 44100",
    "flac, flac, 44100, 48000",
    "wav, pcm_s16le, 16000, 22050",
    "ogg, libopus, 48000, 16000"
  })
  void joinedFilesPlayOneAfterTheOther(String muxer, String encoder, int rate, int laterRate) {
    byte[] first = new Recording(muxer).audio(encoder, rate, t -> t.channels = 2).bytes();
    byte[] second = new Recording(muxer).audio(encoder, laterRate, t -> t.channels = 2).bytes();

    Scanned file = Scanned.of(Scanned.joined(first, second));

    assertThat(file.seconds()).isCloseTo(26, within(0.25));
    assertThat(file.timeline().notes()).isEmpty();
    double nearest =
        IntStream.range(0, 800)
            .mapToDouble(step -> file.distanceFromTone(24, 24.1, 12.98 + step / 4000.0))
            .filter(distance -> distance < 0.12)
            .findFirst()
            .orElse(1);
    assertThat(nearest).as("the second half, at its own speed").isLessThan(0.12);
    file.assertAlikeInPieces();
  }

  @Test
  void largePacketsInAnAviTakeNoMoreTime() {
    Random random = new Random(1);
    Scanned file =
        Scanned.of(
            new Recording("avi")
                .audio(
                    "aac",
                    16000,
                    track ->
                        track.signal =
                            (channel, time) ->
                                random.nextGaussian() * (time % 1 < 0.2 ? 0.3 : 0.01))
                .options("b=80000"));

    assertThat(file.seconds()).isCloseTo(13, within(0.15));
    file.assertAlikeInPieces();
  }

  @Test
  void timestampsMayWrap() {
    // MPEG's clock has 33 bits, and wraps after 95,443.7 s.
    Scanned file =
        Scanned.of(
            new Recording("mpegts")
                .video(13)
                .audio("mp2", 48000)
                .options("output_ts_offset=95437"));

    assertThat(file.seconds()).isCloseTo(13, within(0.05));
    assertThat(file.distanceFromTone(1, 12, 481 / 48000.0)).isLessThan(CLOSE);
    file.assertAlikeInPieces();
  }

  @Property(tries = 200, seed = "1")
  void oneWrongTimestampMovesNothingElse(
      @ForAll @LongRange(min = -20_000_000, max = 20_000_000) long errorMs,
      @ForAll Container.Stamps stamps) {
    SoundClock clock = new SoundClock(stamps, null, SoundClock.State.START);
    for (long packet = 0; packet < 10; packet++) {
      long stampMs = packet * 100 + (packet == 4 ? errorMs : 0);
      clock.add(new Sound(1600, 16000, stampMs * 1_000_000, false), true);
    }

    assertThat(clock.state().run().endNs()).isEqualTo(Times.SECOND_NS);
  }
}
