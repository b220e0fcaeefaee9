package dev.reprise.core.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Runs seeded histories. {@code scripts/simulate} runs more of them, or one again. */
class SimulatorTest {
  private static final long FIRST_SEED = Long.getLong("firstSeed", 0);
  private static final long HISTORIES = Long.getLong("histories", 2000);

  @Test
  void everyHistoryKeepsThePromises() {
    List<Throwable> violations = new CopyOnWriteArrayList<>();
    AtomicLong faults = new AtomicLong();
    AtomicLong publications = new AtomicLong();
    AtomicLong nextSeed = new AtomicLong(FIRST_SEED);
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            thread -> {
              for (long seed = nextSeed.getAndIncrement();
                  seed < FIRST_SEED + HISTORIES && violations.size() < 20;
                  seed = nextSeed.getAndIncrement()) {
                try {
                  History.Summary summary = History.run(seed);
                  faults.addAndGet(summary.faults());
                  publications.addAndGet(summary.publications());
                } catch (AssertionError violation) {
                  violations.add(violation);
                }
              }
            });

    if (!violations.isEmpty()) {
      throw new AssertionError(
          violations.stream().map(Throwable::getMessage).collect(Collectors.joining("\n")),
          violations.get(0));
    }
    System.out.printf(
        "%d histories, %d faults, %d publications, no violation%n",
        HISTORIES, faults.get(), publications.get());
    assertThat(Math.min(faults.get(), publications.get()))
        .as("histories in which things happen")
        .isGreaterThanOrEqualTo(HISTORIES - 10);
  }

  @Test
  void aSeedReplaysExactly() {
    List<History.Summary> first = LongStream.range(0, 20).mapToObj(History::run).toList();

    assertThat(LongStream.range(0, 20).mapToObj(History::run))
        .isEqualTo(first)
        .doesNotHaveDuplicates();
  }
}
