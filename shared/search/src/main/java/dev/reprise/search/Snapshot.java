package dev.reprise.search;

import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One commit of the index, open for queries. Each user closes it once. */
final class Snapshot implements Closeable {
  static {
    // The longest query in Chinese has 1,000 terms, and in quotes each counts twice.
    IndexSearcher.setMaxClauseCount(4096);
  }

  private final DirectoryReader reader;
  private final IndexSearcher searcher;
  private final Map<Key, Sketches> sketches = new ConcurrentHashMap<>();

  /** A segment's id is random, so unlike its name it never comes back for other contents. */
  private record Key(BytesRef segment, Space space) {}

  /** Takes over the sketches of the segments that an earlier commit had too. */
  Snapshot(DirectoryReader reader, @Nullable Snapshot earlier) {
    this.reader = reader;
    searcher = new IndexSearcher(reader);
    searcher.setQueryCache(null);
    if (earlier != null) {
      Set<BytesRef> segments =
          reader.leaves().stream().map(Snapshot::id).collect(Collectors.toSet());
      sketches.putAll(earlier.sketches);
      sketches.keySet().removeIf(key -> !segments.contains(key.segment()));
    }
  }

  private static BytesRef id(LeafReaderContext leaf) {
    return new BytesRef(((SegmentReader) leaf.reader()).getSegmentInfo().info.getId());
  }

  Snapshot share() {
    reader.incRef();
    return this;
  }

  DirectoryReader reader() {
    return reader;
  }

  IndexSearcher searcher() {
    return searcher;
  }

  /** Those that some entry is in. A model whose last document has gone must not be loaded. */
  List<Space> spaces() throws IOException {
    Set<Space> spaces = new LinkedHashSet<>();
    for (LeafReaderContext leaf : reader.leaves()) {
      for (FieldInfo field : leaf.reader().getFieldInfos()) {
        Space space = Space.ofSketchField(field.name).orElse(null);
        if (space != null && !spaces.contains(space) && isInUse(leaf.reader(), space)) {
          spaces.add(space);
        }
      }
    }
    return List.copyOf(spaces);
  }

  private static boolean isInUse(LeafReader segment, Space space) throws IOException {
    BinaryDocValues entries = DocValues.getBinary(segment, space.sketchField());
    Bits live = segment.getLiveDocs();
    while (entries.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      if (live == null || live.get(entries.docID())) {
        return true;
      }
    }
    return false;
  }

  Sketches sketches(LeafReaderContext leaf, Space space) throws IOException {
    Key key = new Key(id(leaf), space);
    Sketches known = sketches.get(key);
    if (known == null) {
      known = Sketches.read(leaf.reader(), space);
      sketches.put(key, known);
    }
    return known;
  }

  void checkEveryByte() throws IOException {
    for (LeafReaderContext leaf : reader.leaves()) {
      leaf.reader().checkIntegrity();
    }
  }

  @Override
  public void close() throws IOException {
    reader.decRef();
  }
}
