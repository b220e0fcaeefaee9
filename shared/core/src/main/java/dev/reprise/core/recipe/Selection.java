package dev.reprise.core.recipe;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The outputs that a document remembers, and that the audit holds it to.
 *
 * @param recipe the id of a stored recipe
 * @param follows whether a recipe set for the whole library takes its place
 * @param with built-in outputs beyond the recipe's
 * @param only null for all of the recipe's outputs
 * @param forced when a user last had each output computed afresh, which goes into its id
 * @param audioTrack null for the file's own default
 */
public record Selection(
    String recipe,
    boolean follows,
    List<String> with,
    @Nullable List<String> only,
    @Nullable Map<String, Long> forced,
    @Nullable Integer audioTrack) {
  Selection withRecipe(String id) {
    return new Selection(id, follows, with, only, forced, audioTrack);
  }

  /** With a stamp for an output that differs from its last, whatever the clock says. */
  public Selection forcing(String output, long nowMs) {
    Map<String, Long> stamps = new TreeMap<>(requireNonNullElse(forced, Map.of()));
    stamps.merge(output, nowMs, (last, now) -> Math.max(last + 1, now));
    return new Selection(recipe, follows, with, only, stamps, audioTrack);
  }
}
