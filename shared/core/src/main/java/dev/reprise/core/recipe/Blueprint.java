package dev.reprise.core.recipe;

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

  /** Whether the user wants the same of both. A new Reprise alone is no reason to recompute. */
  public boolean sameWish(Blueprint other) {
    return fingerprint.isEmpty() == other.fingerprint.isEmpty()
        && selection.equals(other.selection)
        && generations.equals(other.generations);
  }
}
