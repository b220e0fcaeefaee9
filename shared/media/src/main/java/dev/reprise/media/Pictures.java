package dev.reprise.media;

import dev.reprise.core.Span;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Skim;
import java.util.List;

/** The pictures of one source, moving or still. */
interface Pictures extends AutoCloseable {
  Picture at(long timeNs, int longestSide);

  default Skim skim(Span span) {
    return new Skim(List.of(), List.of());
  }

  @Override
  void close();
}
