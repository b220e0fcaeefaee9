package dev.reprise.core.recipe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outputs that a document remembers, and that the audit holds it to.
 *
 * @param recipe the id of a stored recipe
 * @param follows whether a recipe set for the whole library takes its place
 * @param with built-in outputs beyond the recipe's
 * @param only null for all of the recipe's outputs
 */
public record Selection(
    String recipe, boolean follows, List<String> with, @Nullable List<String> only) {
  Selection withRecipe(String id) {
    return new Selection(id, follows, with, only);
  }
}
