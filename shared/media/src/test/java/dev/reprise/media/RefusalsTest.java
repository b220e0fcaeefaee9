package dev.reprise.media;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.Timeline;
import dev.reprise.media.testing.TestAudio;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is not a recording is a picture, or is refused in a line. */
class RefusalsTest {
  static byte[] picture(String format) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(new BufferedImage(64, 48, BufferedImage.TYPE_3BYTE_BGR), format, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jpeg", "png", "gif", "bmp", "tiff"})
  void aStillPictureHasNoLength(String format) {
    Timeline timeline = Scanned.of(picture(format)).timeline();

    assertThat(timeline.type()).isEqualTo(Timeline.Type.PICTURE);
    assertThat(timeline.format()).isEqualTo(format);
    assertThat(timeline.durationNs()).isZero();
  }

  @Test
  void anEmptyFile() {
    assertRefused(new byte[0], "empty");
  }

  @Property(tries = 40, seed = "1")
  void randomBytes(@ForAll long seed, @ForAll @IntRange(min = 1000, max = 100_000) int size) {
    byte[] bytes = new byte[size];
    new Random(seed).nextBytes(bytes);

    assertRefused(bytes, "not a recording");
  }

  @Test
  void documentsThatEmbedSound() {
    byte[] sound = new Recording("mp3").audio("libmp3lame", 16000).bytes();

    assertRefused(Scanned.joined("%PDF-1.7\n".getBytes(UTF_8), sound), "PDF");
    assertRefused(Scanned.joined("PK\3\4".getBytes(UTF_8), sound), "zip");
  }

  @Test
  void anMp4CutOffBeforeItsIndex() {
    byte[] whole = new Recording("mp4").audio("alac", 16000).bytes();

    assertRefused(Arrays.copyOf(whole, whole.length / 2), "moov");
  }

  @Test
  void anAiffWhoseSizesWereNeverWritten() {
    byte[] bytes = new Recording("aiff").audio("pcm_s16be", 16000).bytes();
    ByteBuffer.wrap(bytes).putInt(4, 0).putInt(42, 0);

    assertRefused(bytes, "the aiff header");
  }

  @Test
  void aHeaderWithNoSound(@TempDir Path folder) throws IOException {
    Path file = TestAudio.writeWav(folder.resolve("empty.wav"), new float[0]);

    assertRefused(Files.readAllBytes(file), "no sound");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ffconcat version 1.0\nfile '%s'\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nfile:%s\n#EXT-X-ENDLIST\n"
      })
  void aPlaylistOfAGoodFile(String playlist, @TempDir Path folder) {
    Path good = TestAudio.writeWav(folder.resolve("good.wav"), new float[16_000]);

    assertRefused(playlist.formatted(good).getBytes(UTF_8), "not a recording");
  }

  @Test
  void anIndexOfVersionTwoStillFindsItsSamples() {
    Scanned file = Scanned.of(new Recording("flac").audio("flac", 16000));
    Span late = Scanned.span(file.seconds() - 1, file.seconds());
    float[] expected = file.samples(late);
    ObjectNode index = (ObjectNode) file.timeline().index();
    JsonNode marks = index.get("marks");
    assertThat(marks).hasSizeGreaterThan(10);
    IntStream.range(0, marks.size())
        .filter(at -> at % 5 < 4)
        .mapToObj(marks::get)
        .forEach(index.put("version", 2).putArray("marks")::add);
    index.remove("drifts");
    assertThat(file.samples(late)).isEqualTo(expected);
  }

  @Test
  void anIndexOfAnotherVersion() {
    Scanned file = Scanned.of(picture("png"));
    ((ObjectNode) file.timeline().index()).put("version", SeekIndex.VERSION + 1);

    assertThatThrownBy(file::whole)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("version");
  }

  private static void assertRefused(byte[] bytes, String cause) {
    assertThatThrownBy(() -> Scanned.of(bytes))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(cause, "; ")
        .hasMessageNotContaining("\n");
  }
}
