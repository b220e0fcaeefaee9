package dev.reprise.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Limits;
import dev.reprise.core.Times;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is beyond a limit is refused with that limit, and no step of a scan is long. */
class LimitsTest {
  private static byte[] lasting(int hours) {
    return new Recording("matroska")
        .video(1)
        .audio("flac", 8000, track -> track.start = hours * 3600 - 13)
        .bytes();
  }

  @Test
  void aRecordingThatIsTooLong() {
    assertThat(Scanned.of(lasting(Limits.RECORDING_HOURS)).seconds())
        .isEqualTo(Limits.RECORDING_HOURS * 3600);
    assertThatThrownBy(() -> Scanned.of(lasting(Limits.RECORDING_HOURS + 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("more than 100 hours");
  }

  @Test
  void aRecordingThatIsTooLongIsRefusedUnread() {
    byte[] head = new Recording("wav").audio("pcm_u8", 8000).bytes();
    long size = 101L * 3600 * 8000;
    ByteBuffer.wrap(head)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(4, (int) size - 8)
        .putInt(40, (int) size - 44);
    SourceBytes endless =
        new SourceBytes() {
          private long bytesRead;

          @Override
          public int read(long position, ByteBuffer into) {
            int count = (int) Math.max(0, Math.min(into.remaining(), size - position));
            for (int i = 0; i < count; i++) {
              into.put(position + i < head.length ? head[(int) position + i] : 0);
            }
            bytesRead += count;
            assertThat(bytesRead).isLessThan(10_000_000);
            return count;
          }

          @Override
          public long size() {
            return size;
          }

          @Override
          public void close() {}
        };

    assertThatThrownBy(() -> Scanned.scan(endless, 1)).hasMessageContaining("more than 100 hours");
  }

  @Test
  void aLeapOfHoursIsRefusedUnlessTheHeaderBearsItOut() {
    Recording sparse =
        new Recording("matroska").video(1).audio("flac", 8000, track -> track.start = 7200);

    assertThat(Scanned.of(sparse).seconds()).isEqualTo(7213);
    assertThatThrownBy(() -> Scanned.of(sparse.options("live=1")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("leap by hours");
  }

  @Test
  void framesThatAreTooLarge() {
    byte[] gif = new Film("gif", 2, frame -> Film.scene(1, frame)).bytes("gif", "");
    ByteBuffer.wrap(gif)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putShort(6, (short) 8193)
        .putShort(8, (short) 8192);

    assertThatThrownBy(() -> Scanned.of(gif))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("8193 by 8192");
  }

  @ParameterizedTest
  @ValueSource(ints = {15_000, 60_000})
  void aPictureThatIsTooLarge(int side) {
    byte[] png = RefusalsTest.picture("png");
    ByteBuffer.wrap(png).putInt(16, side).putInt(20, side);

    assertThatThrownBy(() -> Scanned.of(png).picture(0, 64))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(side + " by " + side, "210 megapixels");
  }

  @Test
  void aStepOfAScanRunsAheadForAnHourOfSoundAtMost() {
    Scanned file =
        Scanned.of(
            new Recording("au")
                .audio(
                    "pcm_s8",
                    1000,
                    track -> {
                      track.seconds = 4000;
                      track.signal = (channel, time) -> 0;
                    })
                .bytes());
    MediaReader reader = new FfmpegReader();

    JsonNode first = reader.scan(file.source(), null, null, 1000);

    assertThat(Slice.read(first).sound().run().endNs() / Times.SECOND_NS).isBetween(3600L, 3610L);
    assertThat(
            reader.join(
                List.of(first, reader.scan(file.source(), null, first, file.source().size()))))
        .isEqualTo(file.timeline());
  }
}
