package dev.reprise.core.port;

import dev.reprise.core.recipe.Request;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;

/** Where the sources go that reach a library as bytes, and not as a file or key of the user's. */
public interface Uploads {
  /** The first folder of every upload's name. */
  String FOLDER = "uploads/";

  /** A request that puts the bytes in place without passing them through Reprise. */
  record Direct(String url, Map<String, String> headers) {}

  /**
   * What an upload is called as a source.
   *
   * @throws RefusedException if the library would not take a source of that name
   */
  String sourceName(String upload);

  /**
   * Stores all of the bytes, or none. A name that holds them already is left as it is.
   *
   * @return false if the name holds others, and {@code replace} is not set
   * @throws IOException if the bytes cannot be read to their end
   */
  boolean store(String source, InputStream bytes, Request request, boolean replace)
      throws IOException;

  /** Empty where bytes have no other way in than {@link #store}. */
  default Optional<Direct> direct(String source, Request request, boolean replace) {
    return Optional.empty();
  }
}
