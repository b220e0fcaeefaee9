package dev.reprise.core.testing;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A versioned bucket. */
public final class MemoryBucket implements Bucket {
  /** One version of a key; a delete marker has no bytes. */
  public record Version(Source source, @Nullable ByteBuffer bytes, long modifiedMs) {}

  public final NavigableMap<String, List<Version>> keys = new TreeMap<>(Page.KEY_ORDER);
  public int pageKeys = 1000;
  public long lists;
  public long heads;
  public Runnable afterNextHead = () -> {};
  public long bytesRead;
  private final Map<String, byte[]> everStored = new HashMap<>();

  public Source put(String name, byte[] bytes, long nowMs, Map<String, String> metadata) {
    Source source = new Source(name, bytes.length, "v" + everStored.size(), "tag", metadata);
    everStored.put(source.version(), bytes);
    keys.computeIfAbsent(name, unused -> new ArrayList<>())
        .add(new Version(source, ByteBuffer.wrap(bytes), nowMs));
    return source;
  }

  public void putDeleteMarker(String name) {
    keys.computeIfAbsent(name, unused -> new ArrayList<>())
        .add(new Version(new Source(name, 0, "marker", ""), null, 0));
  }

  /** Deletes a version or a marker for good, counting back from the latest. */
  public void deleteVersion(String name, int fromLatest) {
    List<Version> versions = keys.getOrDefault(name, List.of());
    if (fromLatest < versions.size()) {
      versions.remove(versions.size() - 1 - fromLatest);
      keys.remove(name, List.of());
    }
  }

  /** The bytes of any version that there ever was. */
  public byte[] bytesOf(Source source) {
    return everStored.get(source.version());
  }

  private Optional<Version> latest(String name) {
    return Optional.ofNullable(keys.get(name))
        .map(versions -> versions.get(versions.size() - 1))
        .filter(version -> version.bytes() != null);
  }

  @Override
  public Optional<Source> current(String name) {
    heads++;
    Optional<Source> current = latest(name).map(Version::source);
    Runnable meanwhile = afterNextHead;
    afterNextHead = () -> {};
    meanwhile.run();
    return current;
  }

  @Override
  public boolean exists(Source source) {
    return keys.getOrDefault(source.name(), List.of()).stream()
        .anyMatch(version -> version.source().version().equals(source.version()));
  }

  @Override
  public SourceBytes open(Source source) {
    Supplier<byte[]> pinned =
        () -> {
          if (!exists(source)) {
            throw new SourceChangedException(source.name());
          }
          if (source.metadata().containsKey("archived")) {
            throw new SourceUnavailableException("it is archived");
          }
          return bytesOf(source);
        };
    return new ArrayBytes(source.size(), pinned, count -> bytesRead += count);
  }

  @Override
  public void checkUnchanged(Source source) {}

  @Override
  public Page list(@Nullable String after) {
    lists++;
    List<Entry> entries = new ArrayList<>();
    Iterator<String> names = keys.tailMap(requireNonNullElse(after, ""), false).keySet().iterator();
    String name = null;
    for (int listed = 0; listed < pageKeys && names.hasNext(); listed++) {
      name = names.next();
      latest(name)
          .ifPresent(
              version -> {
                Source source = version.source();
                entries.add(
                    new Entry(
                        source.name(),
                        source.size(),
                        source.version(),
                        source.tag(),
                        version.modifiedMs()));
              });
    }
    return new Page(entries, names.hasNext() ? name : null);
  }
}
