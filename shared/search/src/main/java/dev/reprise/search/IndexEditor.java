package dev.reprise.search;

import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.search.Corpus;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterMergePolicy;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.SegmentCommitInfo;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.Directory;
import org.jspecify.annotations.Nullable;

/** Makes one commit: all of its changes or, if it is closed first, none. */
final class IndexEditor implements Closeable {
  /** Erasing one document rewrites its segment, and a function must have room and time for that. */
  private static final int LARGEST_SEGMENT_MB = 128;

  /** Each segment costs a cold query some requests, so there are few of each size. */
  private static final int SEGMENTS_PER_TIER = 4;

  private static final int BUFFER_MB = 64;

  private final IndexWriter writer;

  IndexEditor(Directory directory, boolean afresh) throws IOException {
    TieredMergePolicy tiers =
        new TieredMergePolicy()
            .setMaxMergedSegmentMB(LARGEST_SEGMENT_MB)
            .setSegmentsPerTier(SEGMENTS_PER_TIER);
    tiers.setNoCFSRatio(1);
    writer =
        new IndexWriter(
            directory,
            new IndexWriterConfig(Words.ANALYZER)
                .setOpenMode(
                    afresh ? IndexWriterConfig.OpenMode.CREATE : IndexWriterConfig.OpenMode.APPEND)
                .setCommitOnClose(false)
                .setRAMBufferSizeMB(BUFFER_MB)
                .setMaxFullFlushMergeWaitMillis(0)
                .setMergePolicy(new Expunging(tiers))
                .setMergeScheduler(new SerialMergeScheduler()));
  }

  /** Rewrites a few of the segments that have deleted entries, each by itself. */
  private static final class Expunging extends FilterMergePolicy {
    private static final int SEGMENTS_AT_ONCE = 3;

    Expunging(MergePolicy usual) {
      super(usual);
    }

    @Override
    public MergeSpecification findForcedDeletesMerges(SegmentInfos all, MergeContext context)
        throws IOException {
      MergeSpecification merges = new MergeSpecification();
      for (SegmentCommitInfo segment : all) {
        if (context.numDeletesToMerge(segment) > 0 && merges.merges.size() < SEGMENTS_AT_ONCE) {
          merges.add(new OneMerge(List.of(segment)));
        }
      }
      return merges;
    }
  }

  /** {@code visible} is null to remove the document. */
  void replace(String id, @Nullable PublishedDocument visible) throws IOException {
    writer.deleteDocuments(Fields.ofDocument(id));
    if (visible != null) {
      for (Iterator<List<Document>> rest = Entries.of(visible).iterator(); rest.hasNext(); ) {
        add(rest.next());
      }
    }
  }

  void add(List<Document> entries) throws IOException {
    for (Document entry : entries) {
      writer.addDocument(entry);
    }
  }

  /** One damaged document must not keep all others from being found. Mending it adds it again. */
  void refresh(String id, Corpus corpus) throws IOException {
    try {
      replace(id, corpus.open(id).orElse(null));
    } catch (DamageException e) {
      // What was read before the damage is good, and stays.
      if (corpus.visible(Set.of(id)).isEmpty()) {
        replace(id, null);
      }
    }
  }

  /** Looks again at the documents that the index has and the catalog's listing has not. */
  void refreshUnlisted(Corpus corpus) throws IOException {
    Set<String> unlisted = new TreeSet<>();
    try (DirectoryReader reader = DirectoryReader.open(writer)) {
      unlisted.addAll(Fields.documents(reader));
    }
    corpus.after(null).forEach(listing -> unlisted.remove(listing.document()));
    for (String id : unlisted) {
      refresh(id, corpus);
    }
  }

  /** Erases some of the deleted entries. */
  void expunge() throws IOException {
    writer.flush();
    writer.forceMergeDeletes();
  }

  /** Returns whether the files still hold deleted entries. */
  boolean commit() throws IOException {
    // Merges that the commit itself set off would come too late for it.
    writer.flush();
    writer.maybeMerge();
    writer.commit();
    return writer.hasDeletions();
  }

  /** What Lucene throws when a file is missing, cut short or altered. */
  static boolean meansDamage(IOException failure) {
    return failure instanceof CorruptIndexException
        || failure instanceof IndexFormatTooOldException
        || failure instanceof IndexFormatTooNewException
        || failure instanceof FileNotFoundException
        || failure instanceof NoSuchFileException
        || failure instanceof EOFException;
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
