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
  private final @Nullable Weight phrase;
  private final float meaningShare;

  private record WeighedPart(Weight weight, float share) {}

  /** An entry, by its number in the whole index. */
  record Scored(int entry, double score) {}

  /** {@code probe} is null for an entry that has no vector to compare. */
  private record Candidate(int entry, float estimate, float shared, @Nullable Probe probe) {}

  private static final Comparator<Candidate> BEST_FIRST =
      (one, other) -> Float.compare(other.estimate(), one.estimate());

  /**
   * @param scoring null to rank by meaning alone
   */
  Ranker(Snapshot snapshot, Parallel reads, List<Probe> probes, WordQuery.@Nullable Scoring scoring)
      throws IOException {
    this.snapshot = snapshot;
    this.reads = reads;
    this.probes = probes;
    if (scoring != null) {
      for (WordQuery.Part part : scoring.words()) {
        words.add(new WeighedPart(weight(part.query()), part.share()));
      }
    }
    phrase = scoring == null ? null : weight(scoring.phrase());
    meaningShare = scoring == null ? 1 : probes.isEmpty() ? 0 : MEANING_SHARE;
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
      Best best = nearest(probe, leaf, open, shared, count);
      found.add(
          best.drain(
              (entry, estimate) ->
                  new Candidate(leaf.docBase + entry, estimate, shared[entry], probe)));
    }
    found.add(
        byWordsAlone(leaf, open, shared, count)
            .drain((entry, share) -> new Candidate(leaf.docBase + entry, share, share, null)));
    return found;
  }

  /**
   * Takes the entries that have a sketch out of those that are open. A phrase of common words is
   * slow to check, so it is added to an entry's score only where that could matter.
   */
  private Best nearest(
      Probe probe, LeafReaderContext leaf, FixedBitSet open, float[] shared, int count)
      throws IOException {
    Best best = new Best(count);
    Matches inOrder = new Matches(phrase, leaf);
    Sketches sketches = snapshot.sketches(leaf, probe.space());
    int[] entries = sketches.entries();
    int[] disagreements = probe.disagreements(sketches);
    for (int row = 0; row < entries.length; row++) {
      int entry = entries[row];
      if (open.getAndClear(entry)) {
        float nearness = probe.estimate(disagreements[row]);
        if (inOrder.mayHave(entry)
            && best.wouldKeep(blend(nearness, shared[entry] + WordQuery.IN_ORDER_SHARE))
            && inOrder.have(entry)) {
          shared[entry] += WordQuery.IN_ORDER_SHARE;
        }
        best.offer(entry, blend(nearness, shared[entry]));
      }
    }
    return best;
  }

  private Best byWordsAlone(LeafReaderContext leaf, FixedBitSet open, float[] shared, int count)
      throws IOException {
    Best best = new Best(count);
    Matches inOrder = new Matches(open.scanIsEmpty() ? null : phrase, leaf);
    DocIdSetIterator rest = new BitSetIterator(open, 0);
    for (int entry; (entry = rest.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
      float most = shared[entry] + WordQuery.IN_ORDER_SHARE;
      float score = best.wouldKeep(most) && inOrder.have(entry) ? most : shared[entry];
      if (score > 0) {
        best.offer(entry, score);
      }
    }
    return best;
  }

  private static FixedBitSet allowed(LeafReaderContext leaf, Weight filter) throws IOException {
    FixedBitSet allowed = new FixedBitSet(leaf.reader().maxDoc());
    if (filter.getQuery() instanceof MatchAllDocsQuery) {
      allowed.set(0, allowed.length());
    } else {
      allowed.or(Matches.all(filter.scorer(leaf)));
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
      DocIdSetIterator holders = Matches.all(part.weight().scorer(leaf));
      for (int entry; (entry = holders.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
        shared[entry] += part.share();
      }
    }
    return shared;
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
