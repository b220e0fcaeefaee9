package dev.reprise.core.state;

import java.util.Map;

/**
 * How far an output is done.
 *
 * @param complete receipts with a value
 * @param failed receipts without one
 * @param terminal those of the failed that nothing but a retry will ask for again. The others
 *     lacked their model, and adding the source again asks for them too
 * @param remarks on values, counted, such as windows that hold no speech
 */
public record Coverage(
    int complete, int failed, int terminal, Map<String, Integer> remarks, Problems errors) {
  public double failedShare() {
    return failed / (double) Math.max(1, complete + failed);
  }
}
