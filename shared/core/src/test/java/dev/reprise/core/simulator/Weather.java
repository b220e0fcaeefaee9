package dev.reprise.core.simulator;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.testing.Death;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Decides, from one seed, what goes wrong at each call to a port. A paused worker is simulated by
 * letting the rest of the world run inside its call, so no threads are needed and a seed replays.
 */
final class Weather {
  static final String INJECTED = "injected fault";
  static final int MAX_DEPTH = 3;

  private static final int MAX_CALLS = 100_000;

  private final SplittableRandom random;
  private final Runnable meanwhile;
  private final double deathRate;
  private final double outageRate;
  private final double pauseRate;
  private final List<Runnable> writesInFlight = new ArrayList<>();
  private boolean calm;
  private int outageCalls;
  private int depth;
  private int calls;
  long trace;
  long faults;

  Weather(SplittableRandom random, Runnable meanwhile) {
    this.random = random;
    this.meanwhile = meanwhile;
    // Each history has its own climate, as some faults hide others.
    deathRate = rate(0.01);
    outageRate = rate(0.01);
    pauseRate = rate(0.04);
  }

  private double rate(double most) {
    return random.nextInt(3) == 0 ? 0 : most * random.nextDouble();
  }

  /** How many actors are paused inside calls. */
  int depth() {
    return depth;
  }

  boolean chance(double probability) {
    return !calm && random.nextDouble() < probability;
  }

  void calmDown() {
    calm = true;
    outageCalls = 0;
    landWrites();
  }

  /** Writes that timed out on their way do arrive, though not days later. */
  void landWrites() {
    List<Runnable> landing = List.copyOf(writesInFlight);
    writesInFlight.clear();
    landing.forEach(Runnable::run);
  }

  <T> T call(String what, Supplier<T> call) {
    Referee.check(calls++ < MAX_CALLS, "work goes on without end");
    trace = trace * 31 + what.hashCode();
    strike();
    T result = call.get();
    strike();
    return result;
  }

  <T> T write(String what, Supplier<T> write) {
    if (chance(outageRate / 2)) {
      writesInFlight.add(() -> trace += Objects.hashCode(write.get()));
      throw outage();
    }
    return call(what, write);
  }

  void write(String what, Runnable write) {
    write(
        what,
        () -> {
          write.run();
          return true;
        });
  }

  private void strike() {
    if (depth < MAX_DEPTH && chance(pauseRate)) {
      depth++;
      try {
        meanwhile.run();
      } finally {
        depth--;
      }
    }
    if (chance(deathRate)) {
      faults++;
      throw new Death();
    }
    if (outageCalls > 0) {
      outageCalls--;
      throw outage();
    }
    if (chance(outageRate)) {
      outageCalls = random.nextInt(4) == 0 ? random.nextInt(10) : 0;
      throw outage();
    }
  }

  private OutageException outage() {
    faults++;
    return new OutageException(INJECTED);
  }
}
