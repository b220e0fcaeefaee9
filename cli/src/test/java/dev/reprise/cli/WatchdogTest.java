package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Timeline;
import dev.reprise.media.FfmpegReader;
import dev.reprise.media.testing.MemorySource;
import dev.reprise.media.testing.TestAudio;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchdogTest {
  @Test
  void aSlowSourceIsNotAStuckDecoder(@TempDir Path folder) {
    SourceBytes wav =
        MemorySource.of(TestAudio.writeWav(folder.resolve("a.wav"), new float[99_000]));
    Watchdog watchdog = new Watchdog(new FfmpegReader());
    List<Integer> idleTicks = new ArrayList<>();
    SourceBytes slow =
        new SourceBytes() {
          @Override
          public int read(long position, ByteBuffer into) {
            idleTicks.add(watchdog.tick());
            return wav.read(position, into);
          }

          @Override
          public long size() {
            return wav.size();
          }

          @Override
          public void close() {}
        };

    Timeline timeline = watchdog.join(List.of(watchdog.scan(slow, null, null, slow.size())));
    try (MediaReader.Decoder decoder = watchdog.open(slow, timeline)) {
      assertThat(decoder.samples(new Span(0, timeline.durationNs()))).hasSize(99_000);
      idleTicks.add(watchdog.tick());
    }

    assertThat(idleTicks).hasSizeGreaterThan(10).containsOnly(0);
  }
}
