package dev.reprise.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Digests;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.port.ObjectStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Immutable bodies as gzipped JSON, each checked against the digest in its name when read. */
public final class Bodies {
  private static final int INFLATE_BYTES = 1 << 14;

  private final ObjectStore store;

  public Bodies(ObjectStore store) {
    this.store = store;
  }

  public Ref write(String document, String path, Object body) {
    return write(document, path, body, List.of());
  }

  /** As above, unless one of the {@code existing} bodies is the same and intact. */
  public Ref write(String document, String path, Object body, List<Ref> existing) {
    byte[] bytes = pack(body);
    String digest = Digests.of(bytes);
    for (Ref ref : existing) {
      if (ref.digest().equals(digest) && damage(ref).isEmpty()) {
        return ref;
      }
    }
    Ref ref = Ref.of(document, path, digest);
    store.putIfAbsent(ref.key(), bytes);
    return ref;
  }

  /**
   * Reads a body.
   *
   * @throws DamageException if it is missing or altered
   */
  public <T> T read(Ref ref, Class<T> type) {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(checked(ref)), INFLATE_BYTES)) {
      return Versioned.read(in, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For what is only a saving: a body that is damaged counts as one that was never there. */
  public <T> Optional<T> readIfIntact(Ref ref, Class<T> type) {
    try {
      return Optional.of(read(ref, type));
    } catch (DamageException e) {
      return Optional.empty();
    }
  }

  /** What is wrong with a body, if anything. */
  public Optional<String> damage(Ref ref) {
    return damage(ref, store.get(ref.key()));
  }

  private static Optional<String> damage(Ref ref, Optional<byte[]> stored) {
    if (stored.isEmpty()) {
      return Optional.of(ref.key() + " is missing");
    }
    return Digests.of(stored.get()).equals(ref.digest())
        ? Optional.empty()
        : Optional.of(ref.key() + " was altered");
  }

  private byte[] checked(Ref ref) {
    Optional<byte[]> stored = store.get(ref.key());
    Optional<String> damage = damage(ref, stored);
    if (damage.isPresent()) {
      throw new DamageException(damage.get());
    }
    return stored.orElseThrow();
  }

  private static byte[] pack(Object body) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(Versioned.write(body).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
