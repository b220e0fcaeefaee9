package dev.reprise.core.state;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a lane knows of workers that died in it. After two deaths at one cursor it goes a unit at a
 * time, with a mark around each output, and only deaths under a mark spend attempts.
 *
 * @param stalls deaths at the present cursor
 * @param carefulUntil the unit before which the lane goes one at a time
 * @param mark the id of the output that is being computed
 * @param deaths under a mark at the present cursor, by output id
 */
public record Suspicion(
    int stalls, int carefulUntil, @Nullable String mark, Map<String, Integer> deaths) {
  public static final Suspicion NONE = new Suspicion(0, 0, null, Map.of());

  public static final Suspicion TOTAL = new Suspicion(0, Integer.MAX_VALUE, null, Map.of());

  private static final int STALLS_BEFORE_CARE = 2;

  public boolean isCareful(int cursor) {
    return cursor < carefulUntil;
  }

  Suspicion afterDeath(int cursor, int groupUnits) {
    Map<String, Integer> counted = new TreeMap<>(deaths);
    if (mark != null) {
      counted.merge(mark, 1, Integer::sum);
    }
    boolean starts = stalls + 1 >= STALLS_BEFORE_CARE && !isCareful(cursor);
    return new Suspicion(stalls + 1, starts ? cursor + groupUnits : carefulUntil, null, counted);
  }

  Suspicion marking(@Nullable String output) {
    return new Suspicion(stalls, carefulUntil, output, deaths);
  }

  Suspicion afterProgress() {
    return new Suspicion(0, carefulUntil, null, Map.of());
  }
}
