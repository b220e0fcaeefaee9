package dev.reprise.search;

import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.search.IndexCommit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;

/** A writer's view: a commit's files where they are stored, and new ones in a scratch folder. */
final class Overlay extends FilterDirectory {
  private final Path scratch;
  private final StoredDirectory base;
  private final Map<String, IndexCommit.StoredFile> kept;

  /** Whatever is in {@code scratch} is deleted, now and on closing. */
  static Overlay over(StoredDirectory base, Map<String, IndexCommit.StoredFile> files, Path scratch)
      throws IOException {
    IOUtils.rm(scratch);
    return new Overlay(base, files, scratch);
  }

  private Overlay(StoredDirectory base, Map<String, IndexCommit.StoredFile> files, Path scratch)
      throws IOException {
    super(new NIOFSDirectory(scratch, NoLockFactory.INSTANCE));
    this.scratch = scratch;
    this.base = base;
    kept = new HashMap<>(files);
  }

  /** Stores the new files, and returns all that there now are. */
  Map<String, IndexCommit.StoredFile> upload(ObjectStore store, long epoch) throws IOException {
    Map<String, IndexCommit.StoredFile> files = new HashMap<>(kept);
    for (String name : in.listAll()) {
      byte[] bytes = Files.readAllBytes(scratch.resolve(name));
      store.putIfAbsent(Keys.of(epoch, name), bytes);
      files.put(name, new IndexCommit.StoredFile(epoch, bytes.length));
    }
    return files;
  }

  @Override
  public String[] listAll() throws IOException {
    return Stream.concat(kept.keySet().stream(), Stream.of(in.listAll()))
        .sorted()
        .toArray(String[]::new);
  }

  @Override
  public long fileLength(String name) throws IOException {
    return holderOf(name).fileLength(name);
  }

  @Override
  public IndexInput openInput(String name, IOContext context) throws IOException {
    return holderOf(name).openInput(name, context);
  }

  private Directory holderOf(String name) {
    return kept.containsKey(name) ? base : in;
  }

  @Override
  public void deleteFile(String name) throws IOException {
    if (kept.remove(name) == null) {
      in.deleteFile(name);
    }
  }

  /** It is the upload that makes a file durable. */
  @Override
  public void sync(Collection<String> names) {}

  @Override
  public void syncMetaData() {}

  @Override
  public void close() throws IOException {
    super.close();
    IOUtils.rm(scratch);
  }
}
