package dev.reprise.local;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Sources;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Files read in place, pinned by size, change time and modification time. */
final class LocalSources implements Sources {
  private final Downloads downloads;

  LocalSources(Downloads downloads) {
    this.downloads = downloads;
  }

  @Override
  public Optional<Source> current(String name) {
    try {
      Map<String, Object> file =
          Files.readAttributes(path(name), "unix:size,ctime,lastModifiedTime,isRegularFile");
      if (!Objects.equals(file.get("isRegularFile"), true)) {
        throw new SourceUnavailableException("not a regular file. Save it to a file, and add that");
      }
      return Optional.of(
          new Source(
              name,
              (Long) requireNonNull(file.get("size")),
              String.valueOf(file.get("ctime")),
              String.valueOf(file.get("lastModifiedTime"))));
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  @Override
  public boolean exists(Source source) {
    return true;
  }

  @Override
  public void checkUnchanged(Source source) {
    if (!current(source.name()).equals(Optional.of(source))) {
      throw new SourceChangedException(source.name());
    }
  }

  @Override
  public SourceBytes open(Source source) {
    checkUnchanged(source);
    try {
      return new FileBytes(
          FileChannel.open(path(source.name()), StandardOpenOption.READ), source.size());
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  private Path path(String name) {
    return Downloads.isUrl(name) ? downloads.copyOf(name) : Path.of(name);
  }

  private static SourceUnavailableException unavailable(IOException e) {
    return new SourceUnavailableException(
        "cannot be read: " + Reasons.of(e) + ". Check its path, drive and permissions", e);
  }

  private record FileBytes(FileChannel channel, long size) implements SourceBytes {
    @Override
    public int read(long position, ByteBuffer into) {
      try {
        int total = 0;
        while (into.hasRemaining()) {
          int read = channel.read(into, position + total);
          if (read < 0) {
            break;
          }
          total += read;
        }
        return total;
      } catch (IOException e) {
        throw unavailable(e);
      }
    }

    @Override
    public void close() {
      try {
        channel.close();
      } catch (IOException e) {
        throw unavailable(e);
      }
    }
  }
}
