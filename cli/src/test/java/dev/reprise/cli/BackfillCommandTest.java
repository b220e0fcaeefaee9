package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.search.StoredIndex;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BackfillCommandTest {
  @Test
  void warnsOnlyOfAnArchiveThatSearchIsNotMadeFor() {
    assertThat(BackfillCommand.warning(Duration.ofHours(StoredIndex.SERVED_HOURS - 1))).isEmpty();
    assertThat(BackfillCommand.warning(Duration.ofHours(20_000)).orElseThrow())
        .contains("about 20,000 hours", "several stacks");
  }
}
