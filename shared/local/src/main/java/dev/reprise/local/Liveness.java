package dev.reprise.local;

import dev.reprise.core.error.OutageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Tells live commands from dead ones. Each holds a lock on its own byte of one file, and the system
 * lets go of that lock however the process ends.
 */
final class Liveness implements AutoCloseable {
  /** File locks are held for the whole JVM, so its threads must take turns at them. */
  private static final Object LOCKS = new Object();

  private static final long OPENING_BYTE = 0;

  private final FileChannel file;
  private final AtomicLong tasks = new AtomicLong();
  private final Set<String> working = ConcurrentHashMap.newKeySet();
  private final long ownByte = 1 + (new SecureRandom().nextLong() >>> 2);

  Liveness(Path path) throws IOException {
    file =
        FileChannel.open(
            path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    file.lock(ownByte, 1, false);
  }

  /** Works one task under a name of its own. A lane that it fails to give back is then free. */
  void asWorker(Consumer<String> work) {
    String worker = ownByte + "/" + tasks.incrementAndGet();
    working.add(worker);
    try {
      work.accept(worker);
    } finally {
      working.remove(worker);
    }
  }

  boolean hasDied(String worker) {
    long commandByte = Long.parseLong(worker.substring(0, worker.indexOf('/')));
    if (commandByte == ownByte) {
      return !working.contains(worker);
    }
    synchronized (LOCKS) {
      try (FileLock probe = file.tryLock(commandByte, 1, true)) {
        return probe != null;
      } catch (OverlappingFileLockException heldInThisProcess) {
        return false;
      } catch (IOException e) {
        throw OutageException.ofDisk("lock the library", e);
      }
    }
  }

  /** Does something while no other command does. */
  <T> T alone(Supplier<T> work) throws IOException {
    synchronized (LOCKS) {
      FileLock lock = file.lock(OPENING_BYTE, 1, false);
      try {
        return work.get();
      } finally {
        lock.release();
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
