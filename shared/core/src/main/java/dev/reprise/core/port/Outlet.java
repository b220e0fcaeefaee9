package dev.reprise.core.port;

import dev.reprise.core.State;
import dev.reprise.core.document.PublishedDocument;
import org.jspecify.annotations.Nullable;

/** Something that follows publication: the search index, plain copies, or an announcement. */
public interface Outlet {
  /** May be called again for a revision, and, when workers race, late with an older one. */
  void follow(Change change);

  /**
   * What readers should now see of a document.
   *
   * @param visible null when there is nothing to see
   */
  record Change(
      String document,
      String name,
      long revision,
      State state,
      @Nullable String failure,
      @Nullable PublishedDocument visible) {}
}
