package dev.reprise.media;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.output.Picture;
import dev.reprise.core.testing.TestFiles;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StillTest {
  private static final int FULL_SIZE = 5000;

  /** Blue, with red in the top left corner. */
  static Picture marked() {
    return Film.picture(64, 32, (x, y) -> x < 16 && y < 16 ? 0xff0000 : 0x0000ff);
  }

  /** Top left, top right, bottom left and bottom right are 0 to 3. */
  static int markedCorner(Picture picture) {
    int last = picture.width() * picture.height() - 1;
    return IntStream.of(0, picture.width() - 1, last - picture.width() + 1, last)
        .mapToObj(pixel -> picture.rgb()[3 * pixel] < 0)
        .toList()
        .indexOf(true);
  }

  private static Picture decode(byte[] file) {
    return Scanned.of(file).picture(0, FULL_SIZE);
  }

  private static byte[] encode(String encoder) {
    String muxer = Map.of("gif", "gif", "libwebp", "webp").getOrDefault(encoder, "image2pipe");
    return new Film(encoder, 1, frame -> marked()).bytes(muxer, "");
  }

  private static double difference(Picture one, Picture other) {
    assertThat(List.of(one.width(), one.height())).containsExactly(other.width(), other.height());
    return IntStream.range(0, one.rgb().length)
        .map(i -> Math.abs((one.rgb()[i] & 0xff) - (other.rgb()[i] & 0xff)))
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mjpeg", "png", "libwebp", "gif", "tiff", "bmp"})
  void everyFormatGivesItsPicture(String encoder) {
    assertThat(difference(decode(encode(encoder)), marked())).isLessThan(6);
  }

  @Test
  void aJpegThatWasWrittenReadsBack() {
    Picture scene = Film.scene(1, 0);

    assertThat(difference(decode(Scanned.READER.jpeg(scene)), scene)).isLessThan(4);
  }

  private static byte[] exif(int orientation) {
    return HexFormat.of()
        .parseHex(
            "4d4d002a000000080001"
                + "011200030000000100%02x0000".formatted(orientation)
                + "00000000");
  }

  private static byte[] inserted(byte[] file, int at, ByteBuffer extra) {
    return ByteBuffer.allocate(file.length + extra.position())
        .put(file, 0, at)
        .put(extra.flip())
        .put(file, at, file.length - at)
        .array();
  }

  @ParameterizedTest
  @CsvSource({"1,64,0", "2,64,1", "3,64,3", "4,64,2", "5,32,0", "6,32,1", "7,32,3", "8,32,2"})
  void exifTurnsAPictureUpright(int orientation, int width, int corner) {
    byte[] exif = exif(orientation);
    ByteBuffer segment =
        ByteBuffer.allocate(99).putChar('\uffe1').putChar((char) (exif.length + 8));
    segment.put("Exif\0\0".getBytes(UTF_8)).put(exif);
    ByteBuffer chunk = ByteBuffer.allocate(99).putInt(exif.length).put("eXIf".getBytes(UTF_8));
    CRC32 sum = new CRC32();
    sum.update(chunk.put(exif).array(), 4, 4 + exif.length);
    chunk.putInt((int) sum.getValue());
    ByteBuffer riff = ByteBuffer.allocate(99).order(ByteOrder.LITTLE_ENDIAN);
    riff.put("EXIF".getBytes(UTF_8)).putInt(exif.length).put(exif);
    byte[] plainWebp = encode("libwebp");
    byte[] webp = inserted(plainWebp, plainWebp.length, riff);
    ByteBuffer.wrap(webp).order(ByteOrder.LITTLE_ENDIAN).putInt(4, webp.length - 8);

    for (byte[] file :
        List.of(inserted(encode("mjpeg"), 2, segment), inserted(encode("png"), 33, chunk), webp)) {
      assertThat(decode(file).width()).isEqualTo(width);
      assertThat(markedCorner(decode(file))).isEqualTo(corner);
    }
  }

  @Property(seed = "1", tries = 300)
  void anyTagsGiveSomeOrientation(@ForAll @Size(max = 60) byte[] bytes) {
    for (String format : List.of("tiff", "png", "webp", "heic")) {
      assertThat(OrientationTags.of(format, ByteBuffer.wrap(bytes)).apply(marked()).rgb())
          .hasSameSizeAs(marked().rgb());
    }
  }

  @Test
  void whatIsTransparentIsWhite() throws IOException {
    BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
    image.setRGB(1, 0, 0x80000000);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(image, "png", png);

    assertThat(decode(png.toByteArray()).rgb()).containsExactly(-1, -1, -1, 127, 127, 127);
  }

  @Test
  void halfAPictureIsRefused() {
    byte[] png = new Film("png", 1, frame -> Film.scene(1, 0)).bytes("image2pipe", "");

    assertThatThrownBy(() -> decode(Arrays.copyOf(png, png.length / 2)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the picture is damaged");
  }

  @Test
  void photographsAreUprightAndWhole() throws IOException {
    Picture upright = decode(Files.readAllBytes(TestFiles.outside("exif/Landscape_1.jpg")));
    for (int tag : List.of(3, 5, 6, 8)) {
      byte[] file = Files.readAllBytes(TestFiles.outside("exif/Landscape_" + tag + ".jpg"));
      assertThat(difference(decode(file), upright)).isLessThan(6);
    }
    byte[] tiled = Files.readAllBytes(TestFiles.outside("photos/IMG_2682.heic"));
    Picture whole = decode(tiled);
    assertThat(List.of(whole.width(), whole.height())).containsExactlyInAnyOrder(4032, 3024);

    tiled[new String(tiled, StandardCharsets.ISO_8859_1).indexOf("irot") + 4]++;
    assertThat(difference(decode(tiled), Orientation.ANTICLOCKWISE.apply(whole))).isZero();
  }
}
