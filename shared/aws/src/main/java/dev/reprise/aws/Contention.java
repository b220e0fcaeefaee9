package dev.reprise.aws;

import dev.reprise.core.error.OutageException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Tries a write again, after a random pause, for as long as it merely collides with others. */
final class Contention {
  private static final int TRIES = 10;
  private static final long FIRST_PAUSE_MS = 20;
  private static final long LONGEST_PAUSE_MS = 640;

  private Contention() {}

  /** {@code write} is empty after a collision, which says nothing of its condition. */
  static <T> T retry(Supplier<Optional<T>> write) {
    for (int tried = 0; tried < TRIES; tried++) {
      Optional<T> outcome = write.get();
      if (outcome.isPresent()) {
        return outcome.get();
      }
      try {
        Thread.sleep(
            ThreadLocalRandom.current()
                .nextLong(Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS << tried)));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    throw new OutageException("a write keeps colliding with others. Try again");
  }
}
