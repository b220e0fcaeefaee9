package dev.reprise.search;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.port.Outlet;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.SleepingLockWrapper;

/**
 * The search index in a folder. It holds nothing that the documents do not, so one that is missing
 * or damaged is built again from them.
 */
public final class FolderIndex implements Outlet {
  private static final int MAX_QUERY_CHARS = 500;
  private static final String FORMAT_FOLDER = "format-1";
  private static final String WRITERS_LOCK = "writers.lock";
  private static final long LOCK_POLL_MS = 20;

  /** Held, as loggers are only weakly kept. Lucene remarks on the JDK's features as it loads. */
  private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

  private final Path folder;
  private final Supplier<Stream<PublishedDocument>> allDocuments;

  private interface Work<T> {
    T on(Directory directory) throws IOException;
  }

  public FolderIndex(Path folder, Supplier<Stream<PublishedDocument>> allDocuments) {
    this.folder = folder.resolve(FORMAT_FOLDER);
    this.allDocuments = allDocuments;
    LUCENE_LOG.setLevel(Level.OFF);
  }

  @Override
  public void follow(Change change) {
    mending(
        directory ->
            write(
                directory,
                IndexWriterConfig.OpenMode.APPEND,
                writer -> {
                  writer.deleteDocuments(new Term(Entries.DOCUMENT, change.document()));
                  if (change.visible() != null) {
                    add(writer, change.visible());
                  }
                }));
  }

  /** Rewrites the files that still hold the words of documents that have left the index. */
  public void expunge() {
    mending(
        directory ->
            write(directory, IndexWriterConfig.OpenMode.APPEND, IndexWriter::forceMergeDeletes));
  }

  /** The best passages for a query, from documents that are still visible. */
  public List<Hit> search(String text, int limit, Embedder embedder, Predicate<String> isVisible) {
    if (text.isBlank() || text.length() > MAX_QUERY_CHARS) {
      throw new RefusedException("give from 1 to " + MAX_QUERY_CHARS + " characters to search for");
    }
    return mending(
        directory -> {
          try (DirectoryReader reader = DirectoryReader.open(directory)) {
            return new Ranker(reader).search(text, limit, embedder, isVisible);
          }
        });
  }

  /** Checks every byte, and builds the index again if need be. Returns whether it was intact. */
  public boolean verify() {
    AtomicInteger tries = new AtomicInteger();
    boolean existed = Files.exists(folder);
    mending(
        directory -> {
          tries.incrementAndGet();
          try (DirectoryReader reader = DirectoryReader.open(directory)) {
            for (LeafReaderContext leaf : reader.leaves()) {
              leaf.reader().checkIntegrity();
            }
          }
          return true;
        });
    return !existed || tries.get() == 1;
  }

  private <T> T mending(Work<T> work) {
    try (Directory directory = FSDirectory.open(folder)) {
      try {
        return work.on(directory);
      } catch (IndexNotFoundException
          | CorruptIndexException
          | IndexFormatTooOldException
          | IndexFormatTooNewException
          | NoSuchFileException
          | EOFException e) {
        write(
            directory,
            IndexWriterConfig.OpenMode.CREATE,
            writer -> allDocuments.get().forEach(document -> addIfIntact(writer, document)));
        return work.on(directory);
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("use the search index " + folder, e);
    } catch (UncheckedIOException e) {
      throw OutageException.ofDisk("use the search index " + folder, requireNonNull(e.getCause()));
    }
  }

  private interface Edit {
    void on(IndexWriter writer) throws IOException;
  }

  /** Commits all of an edit or none. Other commands wait their turn. */
  private static boolean write(Directory directory, IndexWriterConfig.OpenMode mode, Edit edit)
      throws IOException {
    Lock turn =
        new SleepingLockWrapper(
                directory, SleepingLockWrapper.LOCK_OBTAIN_WAIT_FOREVER, LOCK_POLL_MS)
            .obtainLock(WRITERS_LOCK);
    try (turn;
        WordAnalyzer analyzer = new WordAnalyzer()) {
      if (mode == IndexWriterConfig.OpenMode.CREATE) {
        // Lucene reads the last commit even to start afresh, and that may be what is damaged.
        for (String file : directory.listAll()) {
          if (!file.endsWith(".lock")) {
            directory.deleteFile(file);
          }
        }
      }
      IndexWriterConfig config =
          new IndexWriterConfig(analyzer)
              .setOpenMode(mode)
              .setCommitOnClose(false)
              .setMergePolicy(new TieredMergePolicy().setForceMergeDeletesPctAllowed(0))
              .setMergeScheduler(new SerialMergeScheduler());
      try (IndexWriter writer = new IndexWriter(directory, config)) {
        edit.on(writer);
        writer.commit();
      }
    }
    return true;
  }

  /** One damaged document must not keep all others from being found. Mending it adds it again. */
  private static void addIfIntact(IndexWriter writer, PublishedDocument document) {
    try {
      add(writer, document);
    } catch (DamageException e) {
      // What was read before the damage is good, and stays.
    }
  }

  private static void add(IndexWriter writer, PublishedDocument document) {
    Entries.of(document)
        .forEachOrdered(
            entry -> {
              try {
                writer.addDocument(entry);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }
}
