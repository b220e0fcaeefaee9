package dev.reprise.search;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.search.Corpus;
import dev.reprise.core.search.Embedder;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.core.search.SearchQuery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.SleepingLockWrapper;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The index in a folder. One that is missing or damaged is built again before it is used. */
public final class FolderIndex implements SearchIndex {
  private static final String FORMAT_FOLDER = "format-1";
  private static final String WRITERS_LOCK = "writers.lock";
  private static final long LOCK_POLL_MS = 20;

  private final Path folder;
  private final Corpus corpus;
  private final Embedder embedder;
  private final Snapshots snapshots = new Snapshots();
  private final AtomicInteger mends = new AtomicInteger();
  private @Nullable Directory directory;

  public FolderIndex(Path folder, Corpus corpus, Embedder embedder) {
    this.folder = folder.resolve(FORMAT_FOLDER);
    this.corpus = corpus;
    this.embedder = embedder;
    LuceneLog.silence();
  }

  /**
   * A process's first write is slow, as Lucene's code is still cold. This makes it in memory, for a
   * caller that has a core to spare before it publishes.
   */
  public static void warmUp() {
    try (IndexEditor editor = new IndexEditor(new ByteBuffersDirectory(), /* afresh= */ true)) {
      editor.add(List.of(Fields.example()));
      editor.replace("", null);
      editor.commit();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void follow(Change change) {
    mending(() -> write(false, editor -> editor.replace(change.document(), change.visible())));
  }

  @Override
  public Results find(SearchQuery query) {
    return mending(
        () -> {
          try (Snapshot snapshot = latest()) {
            return QueryRun.to(query, snapshot, Parallel.POOL, corpus, embedder);
          }
        });
  }

  @Override
  public void rebuild() {
    mending(
        () ->
            write(
                false,
                editor -> {
                  addAll(editor);
                  editor.refreshUnlisted(corpus);
                }));
    expunge();
  }

  @Override
  public void expunge() {
    boolean anyLeft;
    do {
      anyLeft = mending(() -> write(false, IndexEditor::expunge));
    } while (anyLeft);
  }

  @Override
  public void tidy() {
    expunge();
  }

  @Override
  public boolean verify() {
    AtomicInteger tries = new AtomicInteger();
    boolean existed = Files.exists(folder);
    mending(
        () -> {
          tries.incrementAndGet();
          snapshots.forget();
          try (Snapshot snapshot = latest()) {
            snapshot.checkEveryByte();
          }
          return true;
        });
    return !existed || tries.get() == 1;
  }

  /** It holds nothing open, so it is never closed. */
  private synchronized Directory directory() throws IOException {
    if (directory == null || !Files.isDirectory(folder)) {
      directory = FSDirectory.open(folder);
    }
    return directory;
  }

  private Snapshot latest() throws IOException {
    Directory files = directory();
    BytesRef commit = new BytesRef(SegmentInfos.readLatestCommit(files).getId());
    return snapshots.of(commit, () -> DirectoryReader.open(files));
  }

  private <T> T mending(IOSupplier<T> work) {
    int mendsSeen = mends.get();
    try {
      try {
        return work.get();
      } catch (IOException e) {
        if (!IndexEditor.meansDamage(e)) {
          throw e;
        }
        return mended(work, mendsSeen);
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("use the search index " + folder, e);
    }
  }

  /** Threads that meet the damage together take turns, and the first mends it for all. */
  private <T> T mended(IOSupplier<T> work, int mendsSeen) throws IOException {
    synchronized (mends) {
      if (mends.get() == mendsSeen) {
        write(true, this::addAll);
        mends.incrementAndGet();
      }
      return work.get();
    }
  }

  private void addAll(IndexEditor editor) throws IOException {
    for (Catalog.Listing listing : corpus.after(null).toList()) {
      editor.refresh(listing.document(), corpus);
    }
  }

  /** Other commands wait their turn. Returns whether the files still hold deleted entries. */
  private boolean write(boolean afresh, IOConsumer<IndexEditor> edit) throws IOException {
    Directory files = directory();
    Lock turn =
        new SleepingLockWrapper(files, SleepingLockWrapper.LOCK_OBTAIN_WAIT_FOREVER, LOCK_POLL_MS)
            .obtainLock(WRITERS_LOCK);
    try (turn) {
      if (afresh) {
        // Lucene reads the last commit even to start afresh, and that may be what is damaged.
        for (String file : files.listAll()) {
          if (!file.endsWith(".lock")) {
            files.deleteFile(file);
          }
        }
      }
      try (IndexEditor editor = new IndexEditor(files, afresh)) {
        edit.accept(editor);
        return editor.commit();
      }
    }
  }
}
