package dev.reprise.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.VectorUtil;

/** Takes candidates by words and by meaning, and scores each of them by both. */
final class Ranker {
  private static final int LEAST_CANDIDATES = 100;
  private static final double MEANING_SHARE = 0.6;

  /** About what unrelated sentences score; a passage that is no nearer must share a word. */
  private static final double UNRELATED_COSINE = 0.15;

  private final IndexReader reader;
  private final IndexSearcher searcher;

  Ranker(IndexReader reader) {
    this.reader = reader;
    searcher = new IndexSearcher(reader);
  }

  List<Hit> search(String text, int limit, Embedder embedder, Predicate<String> isVisible)
      throws IOException {
    int wanted = Math.max(LEAST_CANDIDATES, 2 * limit);
    Query words;
    try (WordAnalyzer analyzer = new WordAnalyzer()) {
      words = searcher.rewrite(WordQuery.of(text, analyzer, reader));
    }
    SortedSet<Integer> candidates = new TreeSet<>(top(words, wanted));
    Map<String, float[]> vectors = queryVectors(text, embedder);
    for (Map.Entry<String, float[]> vector : vectors.entrySet()) {
      candidates.addAll(
          top(new KnnFloatVectorQuery(vector.getKey(), vector.getValue(), wanted), wanted));
    }
    Weight wordWeight = searcher.createWeight(words, ScoreMode.COMPLETE, 1);
    StoredFields stored = reader.storedFields();
    List<Hit> hits = new ArrayList<>();
    for (int entry : candidates) {
      LeafReaderContext leaf = reader.leaves().get(ReaderUtil.subIndex(entry, reader.leaves()));
      double shared = wordScore(wordWeight, leaf, entry - leaf.docBase);
      // Without a vector, the words stand in for the meaning, so that such passages can still lead.
      double cosine =
          cosine(vectors, leaf, entry - leaf.docBase).orElse((float) (shared * MEANING_SHARE));
      if (shared > 0 || cosine > UNRELATED_COSINE) {
        double score = MEANING_SHARE * Math.max(0, cosine) + (1 - MEANING_SHARE) * shared;
        hits.add(Entries.hit(stored.document(entry), Math.round(score * 1e4) / 1e4));
      }
    }
    Map<String, Boolean> visible = new HashMap<>();
    Set<List<Object>> places = new HashSet<>();
    return hits.stream()
        .sorted(
            Comparator.comparingDouble(Hit::score)
                .reversed()
                .thenComparing(Hit::name)
                .thenComparingLong(Hit::startNs))
        .filter(hit -> visible.computeIfAbsent(hit.id(), isVisible::test))
        // Two outputs may have embedded one passage.
        .filter(
            hit -> places.add(Arrays.asList(hit.id(), hit.startNs(), hit.startByte(), hit.text())))
        .limit(limit)
        .toList();
  }

  private List<Integer> top(Query query, int count) throws IOException {
    return Stream.of(searcher.search(query, count).scoreDocs)
        .map((ScoreDoc found) -> found.doc)
        .toList();
  }

  /** The query as each model generation in use embeds it, by vector field. */
  private Map<String, float[]> queryVectors(String text, Embedder embedder) throws IOException {
    Map<String, float[]> vectors = new LinkedHashMap<>();
    Terms models = MultiTerms.getTerms(reader, Entries.MODEL);
    TermsEnum fields = models == null ? TermsEnum.EMPTY : models.iterator();
    for (BytesRef next = fields.next(); next != null; next = fields.next()) {
      String field = next.utf8ToString();
      if (searcher.count(new TermQuery(new Term(Entries.MODEL, field))) > 0) {
        embedder
            .embed(Entries.modelOf(field), text)
            .ifPresent(vector -> vectors.put(field, vector));
      }
    }
    return vectors;
  }

  private static double wordScore(Weight words, LeafReaderContext leaf, int entry)
      throws IOException {
    Scorer scorer = words.scorer(leaf);
    return scorer != null && scorer.iterator().advance(entry) == entry ? scorer.score() : 0;
  }

  /** CLIP's cosines lie in a narrow band: about 0.2 for any text, and 0.35 for a close match. */
  private static float asIfOfText(float clipCosine) {
    return Math.min(1, (clipCosine - 0.2f) * 5);
  }

  private static Optional<Float> cosine(
      Map<String, float[]> vectors, LeafReaderContext leaf, int entry) throws IOException {
    for (Map.Entry<String, float[]> query : vectors.entrySet()) {
      FloatVectorValues stored = leaf.reader().getFloatVectorValues(query.getKey());
      if (stored != null && stored.advance(entry) == entry) {
        float cosine = VectorUtil.dotProduct(query.getValue(), stored.vectorValue());
        return Optional.of(Entries.holdsPictures(query.getKey()) ? asIfOfText(cosine) : cosine);
      }
    }
    return Optional.empty();
  }
}
