package dev.reprise.core.port;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import java.nio.ByteBuffer;

/** Ranged reads of one pinned source, for one thread. */
public interface SourceBytes extends AutoCloseable {
  long size();

  /**
   * Fills {@code into} from {@code position}, stopping early only at the end of the source.
   *
   * @return the number of bytes read, which is zero at the end
   * @throws SourceChangedException if the pinned version is gone
   * @throws SourceUnavailableException if the source cannot be reached
   * @throws OutageException if the store is not answering
   */
  int read(long position, ByteBuffer into);

  @Override
  void close();
}
