package dev.reprise.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
import org.apache.lucene.util.BitSetIterator;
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
  private final Parallel reads;
  private final List<Probe> probes;
  private final List<WeighedPart> words = new ArrayList<>();
  private final float meaningShare;

  private record WeighedPart(Weight weight, float share) {}

  /** An entry, by its number in the whole index. */
  record Scored(int entry, double score) {}

  /** {@code probe} is null for an entry that has no vector to compare. */
  private record Candidate(int entry, float estimate, float shared, @Nullable Probe probe) {}

  private static final Comparator<Candidate> BEST_FIRST =
      (one, other) -> Float.compare(other.estimate(), one.estimate());

  /**
   * @param words with shares that add up to 1; none to rank by meaning alone
   */
  Ranker(Snapshot snapshot, Parallel reads, List<Probe> probes, List<WordQuery.Part> words)
      throws IOException {
    this.snapshot = snapshot;
    this.reads = reads;
    this.probes = probes;
    for (WordQuery.Part part : words) {
      this.words.add(new WeighedPart(weight(part.query()), part.share()));
    }
    meaningShare = words.isEmpty() ? 1 : probes.isEmpty() ? 0 : MEANING_SHARE;
  }

  private Weight weight(Query query) throws IOException {
    return snapshot
        .searcher()
        .createWeight(snapshot.searcher().rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
  }

  /** Best first. Each space has {@code count} candidates, since their estimates err differently. */
  List<Scored> best(Query filter, int count) throws IOException {
    Weight allowed = weight(filter);
    List<List<List<Candidate>>> bySegment =
        reads.map(snapshot.reader().leaves(), leaf -> scan(leaf, allowed, count));
    List<Candidate> candidates = new ArrayList<>();
    for (int space = 0; space <= probes.size(); space++) {
      List<Candidate> ofSpace = new ArrayList<>();
      for (List<List<Candidate>> ofSegment : bySegment) {
        ofSpace.addAll(ofSegment.get(space));
      }
      ofSpace.stream().sorted(BEST_FIRST).limit(count).forEach(candidates::add);
    }
    return reads.map(candidates, this::rescore).stream()
        .filter(scored -> scored.score() > 0)
        .sorted(Comparator.comparingDouble(Scored::score).reversed().thenComparing(Scored::entry))
        .toList();
  }

  /** The best of each space, and then of the entries that only their words can find. */
  private List<List<Candidate>> scan(LeafReaderContext leaf, Weight allowed, int count)
      throws IOException {
    FixedBitSet open = allowed(leaf, allowed);
    float[] shared = scoreWords(leaf);
    List<List<Candidate>> found = new ArrayList<>();
    for (Probe probe : probes) {
      Best best = nearest(probe, snapshot.sketches(leaf, probe.space()), open, shared, count);
      found.add(
          best.drain(
              (entry, estimate) ->
                  new Candidate(leaf.docBase + entry, estimate, shared[entry], probe)));
    }
    Best byWords = new Best(count);
    DocIdSetIterator rest = new BitSetIterator(open, 0);
    while (rest.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      if (shared[rest.docID()] > 0) {
        byWords.offer(rest.docID(), shared[rest.docID()]);
      }
    }
    found.add(
        byWords.drain((entry, share) -> new Candidate(leaf.docBase + entry, share, share, null)));
    return found;
  }

  /** Takes the entries that have a sketch out of those that are open. */
  private Best nearest(
      Probe probe, Sketches sketches, FixedBitSet open, float[] shared, int count) {
    Best best = new Best(count);
    int[] entries = sketches.entries();
    int[] disagreements = probe.disagreements(sketches);
    for (int row = 0; row < entries.length; row++) {
      int entry = entries[row];
      if (open.getAndClear(entry)) {
        best.offer(entry, blend(probe.estimate(disagreements[row]), shared[entry]));
      }
    }
    return best;
  }

  private static FixedBitSet allowed(LeafReaderContext leaf, Weight filter) throws IOException {
    FixedBitSet allowed = new FixedBitSet(leaf.reader().maxDoc());
    if (filter.getQuery() instanceof MatchAllDocsQuery) {
      allowed.set(0, allowed.length());
    } else {
      allowed.or(matches(filter, leaf));
    }
    Bits live = leaf.reader().getLiveDocs();
    if (live != null) {
      allowed.and(FixedBitSet.copyOf(live));
    }
    return allowed;
  }

  /** One list after another, which is faster than Lucene's merging of them. */
  private float[] scoreWords(LeafReaderContext leaf) throws IOException {
    float[] shared = new float[leaf.reader().maxDoc()];
    for (WeighedPart part : words) {
      DocIdSetIterator holders = matches(part.weight(), leaf);
      for (int entry; (entry = holders.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
        shared[entry] += part.share();
      }
    }
    return shared;
  }

  private static DocIdSetIterator matches(Weight weight, LeafReaderContext leaf)
      throws IOException {
    Scorer scorer = weight.scorer(leaf);
    return scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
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
}
