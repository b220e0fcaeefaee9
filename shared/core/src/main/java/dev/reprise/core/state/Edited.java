package dev.reprise.core.state;

import org.jspecify.annotations.Nullable;

/**
 * What a document's row knows of the user's edits.
 *
 * @param changes how often they have changed
 * @param confirmed whether every published speaker has a name
 * @param erased whether their rows no longer count, and are to be deleted
 */
public record Edited(long changes, boolean confirmed, boolean erased) {
  public static Edited after(@Nullable Edited before, boolean confirmed) {
    return new Edited(before == null ? 1 : before.changes + 1, confirmed, false);
  }
}
