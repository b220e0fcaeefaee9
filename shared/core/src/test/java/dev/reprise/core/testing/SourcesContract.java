package dev.reprise.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Sources;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What every home of users' files must do. */
public abstract class SourcesContract {
  protected abstract Sources sources();

  /** Makes or overwrites the one file of a test, and gives its name. */
  protected abstract String write(byte[] bytes) throws IOException;

  @Test
  public void readsAnyRangeAndStopsAtTheEnd() throws IOException {
    byte[] bytes = new byte[700_000];
    new Random(1).nextBytes(bytes);
    Source source = sources().current(write(bytes)).orElseThrow();
    assertThat(source.size()).isEqualTo(bytes.length);
    assertThat(sources().current(source.name())).contains(source);
    assertThat(sources().exists(source)).isTrue();

    try (SourceBytes opened = sources().open(source)) {
      for (int from : new int[] {650_000, 0, 699_999, 700_000}) {
        ByteBuffer into = ByteBuffer.allocate(600_000);
        int count = Math.min(into.capacity(), bytes.length - from);
        assertThat(opened.read(from, into)).isEqualTo(count);
        assertThat(into.flip().mismatch(ByteBuffer.wrap(bytes, from, count))).isEqualTo(-1);
      }
    }
  }

  @Test
  public void anOverwriteWithNoOldVersionKeptNeverGoesUnnoticed() throws IOException {
    Source first = sources().current(write(new byte[] {1})).orElseThrow();
    try (SourceBytes opened = sources().open(first)) {
      write(new byte[] {2, 2});

      assertThat(sources().current(first.name()).orElseThrow()).isNotEqualTo(first);
      assertThatThrownBy(
              () -> {
                opened.read(0, ByteBuffer.allocate(1));
                sources().checkUnchanged(first);
              })
          .isInstanceOf(SourceChangedException.class);
    }
  }
}
