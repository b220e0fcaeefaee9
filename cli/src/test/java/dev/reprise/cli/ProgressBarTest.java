package dev.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Times;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final AtomicLong nowNs = new AtomicLong();

  private ProgressBar bar(boolean interactive) {
    return new ProgressBar(
        new Terminal(OutputStream.nullOutputStream(), err, interactive), nowNs::get);
  }

  @Test
  void timeRemainingLeavesOutWorkThatWasAlreadyDone() {
    ProgressBar bar = bar(true);
    bar.show(0.5, "talk");
    nowNs.addAndGet(30 * Times.SECOND_NS);
    bar.show(0.625, "talk\033[2J");

    assertThat(err.toString(UTF_8)).contains("████████████░░░░░░░░ 62%, 1:30 left  talk\uFFFD[2J");
  }

  @Test
  void aLogGetsAPlainLineEveryTenSeconds() {
    ProgressBar bar = bar(false);
    for (int second = 0; second < 25; second++, nowNs.addAndGet(Times.SECOND_NS)) {
      bar.show(second / 32.0, "talk");
    }

    assertThat(err.toString(UTF_8)).isEqualTo("31%, 0:22 left  talk\n62%, 0:12 left  talk\n");
  }
}
