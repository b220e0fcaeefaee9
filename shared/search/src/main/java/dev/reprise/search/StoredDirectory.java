package dev.reprise.search;

import dev.reprise.core.Span;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.search.IndexCommit;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.BaseDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NoLockFactory;

/** One commit's files in the object store, to read. Only the pages that are read are fetched. */
final class StoredDirectory extends BaseDirectory {
  private final ObjectStore store;
  private final PageCache cache;
  private final Map<String, IndexCommit.StoredFile> files;
  private final BiConsumer<PageCache.Page, byte[]> onRead;

  StoredDirectory(ObjectStore store, PageCache cache, Map<String, IndexCommit.StoredFile> files) {
    this(store, cache, files, (page, bytes) -> {});
  }

  StoredDirectory(
      ObjectStore store,
      PageCache cache,
      Map<String, IndexCommit.StoredFile> files,
      BiConsumer<PageCache.Page, byte[]> onRead) {
    super(NoLockFactory.INSTANCE);
    this.store = store;
    this.cache = cache;
    this.files = files;
    this.onRead = onRead;
  }

  /** Reads every byte from the store itself. */
  static boolean isIntact(ObjectStore store, IndexCommit commit) {
    StoredDirectory directory = new StoredDirectory(store, new PageCache(), commit.files());
    try {
      for (String name : directory.listAll()) {
        CodecUtil.checksumEntireFile(directory.openInput(name, IOContext.READONCE));
      }
      return true;
    } catch (IOException e) {

      return false;
    }
  }

  /** Caches a run of whole pages, and returns the first. */
  byte[] fetch(String key, Span range) throws IOException {
    byte[] bytes = store.get(key, range).orElseThrow(() -> new NoSuchFileException(key));
    if (bytes.length != range.length()) {
      throw new EOFException(key + " is cut short");
    }
    for (int at = 0; at < bytes.length; at += PageCache.PAGE_BYTES) {
      cache.put(new PageCache.Page(key, range.start() + at), page(bytes, at));
    }
    return page(bytes, 0);
  }

  private static byte[] page(byte[] run, int at) {
    return Arrays.copyOfRange(run, at, Math.min(run.length, at + PageCache.PAGE_BYTES));
  }

  @Override
  public String[] listAll() {
    return files.keySet().stream().sorted().toArray(String[]::new);
  }

  @Override
  public long fileLength(String name) throws IOException {
    return file(name).bytes();
  }

  @Override
  public IndexInput openInput(String name, IOContext context) throws IOException {
    IndexCommit.StoredFile file = file(name);
    return new StoredInput(
        new StoredInput.Source(Keys.of(file.epoch(), name), file.bytes(), this, cache, onRead));
  }

  private IndexCommit.StoredFile file(String name) throws NoSuchFileException {
    IndexCommit.StoredFile file = files.get(name);
    if (file == null) {
      throw new NoSuchFileException(name);
    }
    return file;
  }

  @Override
  public Set<String> getPendingDeletions() {
    return Set.of();
  }

  @Override
  public void close() {}

  @Override
  public void deleteFile(String name) {
    throw readOnly();
  }

  @Override
  public IndexOutput createOutput(String name, IOContext context) {
    throw readOnly();
  }

  @Override
  public IndexOutput createTempOutput(String prefix, String suffix, IOContext context) {
    throw readOnly();
  }

  @Override
  public void sync(Collection<String> names) {
    throw readOnly();
  }

  @Override
  public void syncMetaData() {
    throw readOnly();
  }

  @Override
  public void rename(String source, String dest) {
    throw readOnly();
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("a commit's files never change");
  }
}
