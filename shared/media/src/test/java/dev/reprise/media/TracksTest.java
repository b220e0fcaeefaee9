package dev.reprise.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.Timeline;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which track is heard, and how its channels become one. */
class TracksTest {
  @Test
  void theDefaultTrackIsHeardAndTheOtherIsNamed() {
    Scanned file =
        Scanned.of(
            new Recording("matroska")
                .audio("pcm_s16le", 16000, track -> track.signal = (channel, time) -> 0)
                .audio("flac", 16000, track -> track.isDefault = true));

    assertThat(file.distanceFromTone(1, 12, 0)).isLessThan(0.001);
    assertThat(file.timeline().notes())
        .singleElement()
        .asString()
        .startsWith("audio track 1 of 2 (pcm_s16le) is left out");
  }

  @ParameterizedTest
  @CsvSource({"matroska, flac", "mp4, alac", "mpegts, mp2", "ogg, flac", "avi, pcm_s16le"})
  void aTrackIsChosenAsItsNoteSays(String muxer, String encoder) {
    Scanned file =
        Scanned.of(
            new Recording(muxer)
                .audio(encoder, 16000, track -> track.signal = (channel, time) -> 0)
                .audio(encoder, 16000));
    Scanned second = file.onTrack(2);

    assertThat(file.timeline().notes()).singleElement().asString().endsWith("--audio-track 2");
    assertThat(second.timeline().notes()).singleElement().asString().endsWith("--audio-track 1");
    assertThat(second.timeline().otherTrack()).isEqualTo(2);
    assertThat(second.distanceFromTone(1, 12, encoder.equals("mp2") ? 481 / 16000.0 : 0))
        .isLessThan(0.06);
    assertThat(file.onTrack(1).timeline()).isEqualTo(file.timeline());
    assertThat(file.onTrack(3).timeline().notes())
        .contains("there is no audio track 3, so the default one is used");
  }

  @ParameterizedTest
  @ValueSource(strings = {"matroska", "mp4"})
  void coverArtThatWasMadeATrackIsNoVideoEither(String muxer) {
    assertThat(Scanned.of(new Recording(muxer).video(0.04).audio("aac", 16000)).timeline().type())
        .isEqualTo(Timeline.Type.AUDIO);
  }

  @Test
  void aTrackThatBeginsPartwayThroughIsNamed() {
    byte[] silent = new Recording("mpegts").video(20).bytes();
    byte[] later =
        new Recording("mpegts").video(1).audio("mp2", 48000).options("tables_version=1").bytes();

    Scanned file = Scanned.of(Scanned.joined(Scanned.joined(silent, later), silent));

    assertThat(file.timeline().notes()).singleElement().asString().contains("begins partway");
  }

  @Test
  void aDefaultTrackWithNoDecoderGivesWayToAnother() {
    Recording both =
        new Recording("mov")
            .audio("pcm_s16le", 16000, t -> t.isDefault = true)
            .audio("alac", 16000);

    Scanned file = Scanned.of(withUnknownCodec(both));

    assertThat(file.distanceFromTone(1, 12, 0)).isLessThan(0.001);
    assertThat(file.timeline().notes()).singleElement().asString().contains("1 of 2", "no decoder");
  }

  @Test
  void soundWithNoDecoderIsRefusedUnlessThereIsVideo() {
    byte[] alone = withUnknownCodec(new Recording("mov").audio("pcm_s16le", 16000));
    Scanned video =
        Scanned.of(withUnknownCodec(new Recording("mov").video(1).audio("pcm_s16le", 16000)));

    assertThatThrownBy(() -> Scanned.of(alone))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no decoder");
    assertThat(video.timeline().hasAudio()).isFalse();
    assertThat(video.timeline().notes()).singleElement().asString().contains("no decoder");
  }

  private static byte[] withUnknownCodec(Recording recording) {
    return new String(recording.bytes(), ISO_8859_1).replace("sowt", "apac").getBytes(ISO_8859_1);
  }

  @Test
  void coverArtIsNotAVideo() {
    byte[] picture = RefusalsTest.picture("png");
    ByteBuffer tag = ByteBuffer.allocate(10 + 10 + 13 + picture.length);
    int tagBytes = tag.capacity() - 10;
    // An ID3 tag's length has seven bits in each byte.
    tag.put("ID3\3\0\0\0\0".getBytes(ISO_8859_1)).put((byte) (tagBytes >> 7));
    tag.put((byte) (tagBytes & 127)).put("APIC".getBytes(ISO_8859_1)).putInt(tagBytes - 10);
    tag.put("\0\0\0image/png\0\3\0".getBytes(ISO_8859_1)).put(picture);
    byte[] sound =
        new Recording("mp3").audio("libmp3lame", 16000).options("id3v2_version=0").bytes();

    Scanned file = Scanned.of(Scanned.joined(tag.array(), sound));

    assertThat(file.timeline().type()).isEqualTo(Timeline.Type.AUDIO);
    assertThat(file.timeline().index().get("video").asInt()).isEqualTo(Contents.NONE);
    file.assertAlikeInPieces();
  }

  @Test
  void channelsThatCancelAreStillHeard() {
    Scanned file = wav(2, (channel, time) -> Recording.tone(time) * (channel == 0 ? 1 : -1));

    assertThat(file.distanceFromTone(1, 12, 0)).isLessThan(0.001);
    file.assertAlikeInPieces();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void everyChannelOfSurroundSoundIsHeard(int speaking) {
    Scanned file = wav(6, (channel, time) -> channel == speaking ? 0.7 : 0);

    assertThat(file.samples(Scanned.span(1, 2))[0])
        .isCloseTo(speaking == 2 ? 0.2f : 0.1f, within(1e-6f));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, -Float.MAX_VALUE})
  void samplesThatAreNotSoundBecomeSilence(double value) {
    assertThat(wav(1, (channel, time) -> value).whole()).containsOnly(0);
  }

  @Test
  void channelsCanBeHeardApartInAnyOrderWithTheMix() {
    Scanned file = wav(2, (channel, time) -> channel == 0 ? 0.5 : -0.5);
    Span span = Scanned.span(1, 2);

    try (MediaReader.Decoder decoder = file.open()) {
      assertThat(decoder.channel(span, 1, 2)).containsOnly(-0.5f);
      assertThat(decoder.samples(span)).containsOnly(0.5f);
      assertThatThrownBy(() -> decoder.channel(span, 0, 3))
          .hasMessageContaining("names 3 channels, but the sound has 2");
      assertThat(decoder.channel(span, 0, 2)).containsOnly(0.5f);
    }
  }

  private static Scanned wav(int channels, java.util.function.DoubleBinaryOperator signal) {
    return Scanned.of(
        new Recording("wav")
            .audio(
                "pcm_f32le",
                16000,
                track -> {
                  track.channels = channels;
                  track.signal = signal;
                }));
  }
}
