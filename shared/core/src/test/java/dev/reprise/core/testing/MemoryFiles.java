package dev.reprise.core.testing;

import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Sources;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Files that, like those on a disk, can change under a reader. */
public final class MemoryFiles implements Sources {
  private final Map<String, byte[]> files = new HashMap<>();
  private final Map<String, Integer> versions = new HashMap<>();
  public long bytesRead;

  public void put(String name, byte[] bytes) {
    files.put(name, bytes);
    versions.merge(name, 1, Integer::sum);
  }

  public byte[] unplug(String name) {
    return files.remove(name);
  }

  public void plugIn(String name, byte[] bytes) {
    files.put(name, bytes);
  }

  @Override
  public Optional<Source> current(String name) {
    return Optional.of(new Source(name, bytes(name).length, "v" + versions.get(name), ""));
  }

  @Override
  public boolean exists(Source source) {
    return true;
  }

  @Override
  public SourceBytes open(Source source) {
    return new ArrayBytes(source.size(), () -> bytes(source.name()), count -> bytesRead += count);
  }

  @Override
  public void checkUnchanged(Source source) {
    if (!current(source.name()).orElseThrow().equals(source)) {
      throw new SourceChangedException(source.name());
    }
  }

  private byte[] bytes(String name) {
    return Optional.ofNullable(files.get(name))
        .orElseThrow(() -> new SourceUnavailableException("unplugged"));
  }
}
