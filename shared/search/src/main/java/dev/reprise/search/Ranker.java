package dev.reprise.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Scores every entry that passes the filters, by its words and its sketch together, and then the
 * best few again by their whole vectors. A scan needs no graph, so merges are cheap, filters are
 * exact, and a bucket is read in a few long ranges.
 */
final class Ranker {
  private static final float MEANING_SHARE = 0.6f;

  /** About what unrelated sentences score; a passage that is no nearer must share a word. */
  private static final float UNRELATED = 0.15f;

  private final Snapshot snapshot;
  private final List<Probe> probes;
  private final @Nullable Weight words;
  private final float meaningShare;

  /** An entry, by its number in the whole index. */
  record Scored(int entry, double score) {}

  /** {@code probe} is null for an entry that has no vector to compare. */
  private record Candidate(int entry, float estimate, float shared, @Nullable Probe probe) {}

  private static final Comparator<Candidate> WORST_FIRST =
      Comparator.comparingDouble(Candidate::estimate)
          .thenComparing(Comparator.comparingInt(Candidate::entry).reversed());

  /**
   * @param words scores from 0 to 1; null to rank by meaning alone
   */
  Ranker(Snapshot snapshot, List<Probe> probes, @Nullable Query words) throws IOException {
    this.snapshot = snapshot;
    this.probes = probes;
    this.words = words == null ? null : weight(words, ScoreMode.COMPLETE);
    meaningShare = words == null ? 1 : probes.isEmpty() ? 0 : MEANING_SHARE;
  }

  private Weight weight(Query query, ScoreMode mode) throws IOException {
    return snapshot.searcher().createWeight(snapshot.searcher().rewrite(query), mode, 1);
  }

  /** Best first. Each space has {@code count} candidates, since their estimates err differently. */
  List<Scored> best(Query filter, int count) throws IOException {
    Weight allowed = weight(filter, ScoreMode.COMPLETE_NO_SCORES);
    List<List<Best>> bySegment =
        Parallel.map(snapshot.reader().leaves(), leaf -> scan(leaf, allowed, count));
    List<Candidate> candidates = new ArrayList<>();
    for (int space = 0; space <= probes.size(); space++) {
      Best best = new Best(count);
      for (List<Best> ofSegment : bySegment) {
        ofSegment.get(space).kept.forEach(best::add);
      }
      candidates.addAll(best.kept);
    }
    return Parallel.map(candidates, this::rescore).stream()
        .filter(scored -> scored.score() > 0)
        .sorted(Comparator.comparingDouble(Scored::score).reversed().thenComparing(Scored::entry))
        .toList();
  }

  /** The best of each space, and then of the entries that only their words can find. */
  private List<Best> scan(LeafReaderContext leaf, Weight allowed, int count) throws IOException {
    FixedBitSet open = allowed(leaf, allowed);
    float[] shared = new float[open.length()];
    int[] holders = scoreWords(leaf, open, shared);
    List<Best> found = new ArrayList<>();
    for (Probe probe : probes) {
      Best best = new Best(count);
      Sketches sketches = snapshot.sketches(leaf, probe.space());
      int[] entries = sketches.entries();
      for (int row = 0; row < entries.length; row++) {
        int entry = entries[row];
        if (open.getAndClear(entry)) {
          float estimate = blend(probe.estimate(sketches.bits(), row), shared[entry]);
          if (estimate > best.least) {
            best.add(new Candidate(leaf.docBase + entry, estimate, shared[entry], probe));
          }
        }
      }
      found.add(best);
    }
    Best byWords = new Best(count);
    for (int entry : holders) {
      if (open.get(entry) && shared[entry] > byWords.least) {
        byWords.add(new Candidate(leaf.docBase + entry, shared[entry], shared[entry], null));
      }
    }
    found.add(byWords);
    return found;
  }

  private static FixedBitSet allowed(LeafReaderContext leaf, Weight filter) throws IOException {
    FixedBitSet allowed = new FixedBitSet(leaf.reader().maxDoc());
    if (filter.getQuery() instanceof MatchAllDocsQuery) {
      allowed.set(0, allowed.length());
    } else {
      Scorer passing = filter.scorer(leaf);
      allowed.or(passing == null ? DocIdSetIterator.empty() : passing.iterator());
    }
    Bits live = leaf.reader().getLiveDocs();
    if (live != null) {
      allowed.and(FixedBitSet.copyOf(live));
    }
    return allowed;
  }

  /** Fills in the scores, and returns the entries that have one. */
  private int[] scoreWords(LeafReaderContext leaf, Bits open, float[] shared) throws IOException {
    IntStream.Builder holders = IntStream.builder();
    Scorer scorer = words == null ? null : words.scorer(leaf);
    if (scorer != null) {
      DocIdSetIterator entries = scorer.iterator();
      while (entries.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
        if (open.get(entries.docID())) {
          shared[entries.docID()] = scorer.score();
          holders.add(entries.docID());
        }
      }
    }
    return holders.build().toArray();
  }

  private Scored rescore(Candidate candidate) throws IOException {
    Probe probe = candidate.probe();
    // Without a vector, the words stand in for the meaning, so that such passages can still lead.
    float nearness =
        probe == null
            ? candidate.shared() * MEANING_SHARE
            : probe.nearness(vector(candidate.entry(), probe.space()));
    boolean related = candidate.shared() > 0 || nearness > UNRELATED;
    float score = related ? blend(Math.max(0, nearness), candidate.shared()) : 0;
    return new Scored(candidate.entry(), Math.round(score * 1e4) / 1e4);
  }

  private float blend(float nearness, float shared) {
    return meaningShare * nearness + (1 - meaningShare) * shared;
  }

  private BytesRef vector(int entry, Space space) throws IOException {
    List<LeafReaderContext> leaves = snapshot.reader().leaves();
    LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(entry, leaves));
    BinaryDocValues vectors = DocValues.getBinary(leaf.reader(), space.vectorField());
    if (!vectors.advanceExact(entry - leaf.docBase)) {
      throw new CorruptIndexException("a sketch has no vector", space.vectorField());
    }
    return vectors.binaryValue();
  }

  /** The best so many of the candidates that it is given. */
  private static final class Best {
    private final PriorityQueue<Candidate> kept = new PriorityQueue<>(WORST_FIRST);
    private final int count;
    private float least = Float.NEGATIVE_INFINITY;

    Best(int count) {
      this.count = count;
    }

    void add(Candidate candidate) {
      kept.add(candidate);
      if (kept.size() > count) {
        least = kept.remove().estimate();
      }
    }
  }
}
