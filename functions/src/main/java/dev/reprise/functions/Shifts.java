package dev.reprise.functions;

import com.amazonaws.services.lambda.runtime.Context;
import dev.reprise.core.Stage;
import dev.reprise.core.engine.Shift;
import java.util.Set;

/** Turns an invocation's deadline into the engine's terms. */
final class Shifts {
  /** Enough to load a model, compute a page with it, and commit. */
  private static final long LEAST_RESERVE_MS = 15_000;

  private Shifts() {}

  /** The last quarter is kept in reserve: a page that was begun in time must also end in time. */
  static Shift of(Context invocation, Set<Stage> stages) {
    long remainingMs = invocation.getRemainingTimeInMillis();
    long endMs = System.currentTimeMillis() + remainingMs;
    return new Shift(
        invocation.getAwsRequestId(),
        endMs - Math.max(LEAST_RESERVE_MS, remainingMs / 4),
        endMs,
        stages);
  }
}
