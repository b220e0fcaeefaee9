package dev.reprise.core.recipe;

import dev.reprise.core.Digests;
import java.util.Map;

/**
 * What a run works towards, as it is stored.
 *
 * @param generations of each model in use, by name
 * @param fingerprint of every id, which also changes when a new Reprise computes something anew
 */
public record Blueprint(Selection selection, Map<String, String> generations, String fingerprint) {
  /** For a document whose recipe or models have not been bound. */
  public static Blueprint unbound(Selection selection) {
    return new Blueprint(selection, Map.of(), "");
  }

  /** An id of what the user wants. A new Reprise alone leaves it the same, so repairs nothing. */
  public String wish() {
    return Digests.id(selection, generations, fingerprint.isEmpty());
  }

  public boolean sameWish(Blueprint other) {
    return wish().equals(other.wish());
  }
}
