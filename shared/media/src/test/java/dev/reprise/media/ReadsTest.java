package dev.reprise.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.media.testing.MemorySource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How much is read, what happens when a read fails, and what is left behind. */
class ReadsTest {
  @ParameterizedTest
  @CsvSource({
    "mp3, libmp3lame, write_xing=0:b=160000:compression_level=9",
    "flac, flac, ''",
    "ogg, flac, ''",
    "mpegts, mp2, b=160000",
    "matroska, flac, live=1",
    "mp4, alac, ''"
  })
  void aLateWindowAndAScanStepReadLittle(String muxer, String encoder, String options) {
    Random random = new Random(1);
    Scanned file =
        Scanned.of(
            new Recording(muxer)
                .audio(
                    encoder,
                    16000,
                    track -> {
                      track.seconds = 300;
                      track.signal = (channel, time) -> random.nextDouble() / 4;
                    })
                .options(options));
    MemorySource source = file.source();
    JsonNode slice = Scanned.READER.scan(source, null, null, source.size() * 8 / 10);

    long before = source.bytesRead();
    file.samples(Scanned.span(280, 290));
    long afterWindow = source.bytesRead();
    Scanned.READER.scan(source, null, slice, source.size() * 85 / 100);

    assertThat(afterWindow - before).isLessThan(source.size() / 8);
    assertThat(source.bytesRead() - afterWindow).isLessThan(source.size() / 8);
    assertThat(Json.bytes(file.timeline().index()).length).isLessThan(300 * 20);
  }

  @Test
  void theScanOfAnMp4PassesOverItsVideo() {
    MemorySource source = Scanned.of(new Recording("mp4").video(120)).source();

    assertThat(source.bytesRead()).isLessThan(source.size() / 4);
  }

  @ParameterizedTest
  @CsvSource({"wav, pcm_s16le", "flac, flac", "mp4, alac", "matroska, flac", "ogg, flac"})
  void aFailedReadComesOutUnchangedAndMayBeTriedAgain(String muxer, String encoder) {
    Scanned file = Scanned.of(new Recording(muxer).audio(encoder, 16000));
    Span span = Scanned.span(7, 11);
    float[] expected = file.samples(span);
    FailingSource source = new FailingSource(file.source());

    for (int read = 0; source.fails(read, () -> Scanned.scan(source, 2)); read++) {
      assertThat(read).isLessThan(500);
    }
    try (MediaReader.Decoder decoder = Scanned.READER.open(source, file.timeline())) {
      for (int read = 0; source.fails(read, () -> decoder.samples(span)); read++) {
        assertThat(decoder.samples(span)).isEqualTo(expected);
      }
    }
  }

  @Test
  void manyDecodersWorkAtOnce() {
    Scanned file = Scanned.of(new Recording("flac").audio("flac", 22050));
    Span span = Scanned.span(5, 9);
    List<MediaReader.Decoder> decoders =
        Stream.generate(() -> Scanned.READER.open(file.source(), file.timeline()))
            .limit(40)
            .toList();

    List<float[]> results = decoders.parallelStream().map(each -> each.samples(span)).toList();
    decoders.forEach(MediaReader.Decoder::close);

    assertThat(results).containsOnly(file.samples(span));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void memoryLevelsOff() throws IOException {
    byte[] bytes = new Recording("mp4").audio("alac", 22050, track -> track.seconds = 0.2).bytes();
    byte[] refused = Arrays.copyOf(bytes, bytes.length / 2);
    long[] nativeBytes = new long[2];
    for (int half = 0; half < 2; half++) {
      for (int i = 0; i < 2500; i++) {
        Scanned.of(bytes).whole();
        assertThatThrownBy(() -> Scanned.of(refused)).isInstanceOf(BadInputException.class);
      }
      nativeBytes[half] = residentBytes();
    }

    assertThat(nativeBytes[1] - nativeBytes[0]).isLessThan(30_000_000);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anOutageWhileOpeningLeavesNoMemoryBehind() throws IOException {
    FailingSource source =
        new FailingSource(new MemorySource(new Recording("wav").audio("pcm_s16le", 8000).bytes()));
    Runnable open = () -> new Demuxer(source, Container.WAV, 0).close();
    long before = residentBytes();
    for (int i = 0; i < 100_000; i++) {
      assertThat(source.fails(0, open)).isTrue();
    }

    assertThat(residentBytes() - before).isLessThan(60_000_000);
  }

  private static long residentBytes() throws IOException {
    return 4096 * Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ", 3)[1]);
  }

  private static final class FailingSource implements SourceBytes {
    private final RuntimeException outage = new UncheckedIOException(new IOException("no answer"));
    private final SourceBytes source;
    private int readsLeft = -1;

    FailingSource(SourceBytes source) {
      this.source = source;
    }

    /** Whether the work got as far as that read, in which case it must have thrown the outage. */
    boolean fails(int read, Runnable work) {
      readsLeft = read;
      Throwable thrown = org.assertj.core.api.Assertions.catchThrowable(work::run);
      boolean reached = readsLeft < 0;
      assertThat(thrown).isSameAs(reached ? outage : null);
      readsLeft = -1;
      return reached;
    }

    @Override
    public int read(long position, ByteBuffer into) {
      if (readsLeft >= 0 && readsLeft-- == 0) {
        throw outage;
      }
      return source.read(position, into);
    }

    @Override
    public long size() {
      return source.size();
    }

    @Override
    public void close() {}
  }
}
