package dev.reprise.core.recipe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks for when adding a source. It widens what the document remembers, and only a
 * recipe can take an output away.
 *
 * @param only null when no outputs were singled out
 */
public record Request(@Nullable Recipe recipe, List<String> with, @Nullable List<String> only) {
  public static final Request DEFAULT = new Request(null, List.of(), null);
}
