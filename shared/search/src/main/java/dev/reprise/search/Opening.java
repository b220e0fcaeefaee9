package dev.reprise.search;

import dev.reprise.core.Digests;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.search.IndexCommit;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;

/**
 * The pages that Lucene reads to open a commit, in one object. They lie in some ten places in each
 * segment, and would cost a cold reader a request each, one after another.
 */
final class Opening {
  private Opening() {}

  /** Stores the object, and returns its digest. */
  static String write(
      ObjectStore store, PageCache cache, long epoch, Map<String, IndexCommit.StoredFile> files)
      throws IOException {
    Map<PageCache.Page, byte[]> read = new LinkedHashMap<>();
    DirectoryReader.open(new StoredDirectory(store, cache, files, read::put)).close();
    ByteBuffersDataOutput out = new ByteBuffersDataOutput();
    for (Map.Entry<PageCache.Page, byte[]> page : read.entrySet()) {
      out.writeString(page.getKey().key());
      out.writeVLong(page.getKey().start());
      out.writeVInt(page.getValue().length);
      out.writeBytes(page.getValue());
    }
    byte[] bytes = out.toArrayCopy();
    store.putIfAbsent(Keys.ofOpening(epoch), bytes);
    return Digests.of(bytes);
  }

  /** If the object is missing or altered, the pages are fetched from their files instead. */
  static StoredDirectory open(ObjectStore store, PageCache cache, IndexCommit commit)
      throws IOException {
    ByteArrayDataInput in =
        new ByteArrayDataInput(
            store
                .get(Keys.ofOpening(commit.epoch()))
                .filter(bytes -> Digests.of(bytes).equals(commit.opening()))
                .orElse(new byte[0]));
    while (!in.eof()) {
      PageCache.Page page = new PageCache.Page(in.readString(), in.readVLong());
      byte[] bytes = new byte[in.readVInt()];
      in.readBytes(bytes, 0, bytes.length);
      cache.put(page, bytes);
    }
    return new StoredDirectory(store, cache, commit.files());
  }
}
