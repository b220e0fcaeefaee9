package dev.reprise.core.port;

import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import java.util.Optional;

/** Where users' files are. Nothing here writes to them. */
public interface Sources {
  /**
   * The version that a name holds now; empty if it was deleted from a bucket.
   *
   * @throws SourceUnavailableException if that cannot be told, or a local file is missing
   */
  Optional<Source> current(String name);

  /** Whether a version can still come back, as one behind a delete marker can. */
  boolean exists(Source source);

  SourceBytes open(Source source);

  /**
   * Called before each commit of work that read the source.
   *
   * @throws SourceChangedException if those reads may have seen another version
   */
  void checkUnchanged(Source source);
}
