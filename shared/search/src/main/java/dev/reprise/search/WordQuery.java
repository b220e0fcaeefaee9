package dev.reprise.search;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/**
 * Scores a passage from 0 to 1 by how much of the query it holds, with rare words counting most.
 * Unlike a raw BM25 score, that can be added to a cosine. No character of a query is an operator.
 */
final class WordQuery {
  private static final float PHRASE_SHARE = 0.25f;

  /** In a small library these are too rare to show how little they mean. */
  private static final String COMMON_WORDS =
      "a an and are as at be by did do does for from had has have how i in is it of on or that the"
          + " their they this to was were what when where which who why with you";

  private WordQuery() {}

  static Query of(String text, WordAnalyzer analyzer, IndexReader reader) throws IOException {
    List<String> terms = analyzer.terms(text);
    Set<String> common = Set.copyOf(analyzer.terms(COMMON_WORDS));
    Map<String, Double> rarities = new LinkedHashMap<>();
    for (String term : terms) {
      if (!common.contains(term) || common.containsAll(terms)) {
        double holders = reader.docFreq(new Term(Entries.WORDS, term));
        rarities.put(term, Math.log(1 + (reader.maxDoc() - holders + 0.5) / (holders + 0.5)));
      }
    }
    double total = rarities.values().stream().mapToDouble(Double::doubleValue).sum();
    BooleanQuery.Builder query = new BooleanQuery.Builder();
    rarities.forEach(
        (term, rarity) ->
            add(
                query,
                new TermQuery(new Term(Entries.WORDS, term)),
                (float) (rarity / total * (1 - PHRASE_SHARE))));
    add(query, new PhraseQuery(Entries.WORDS, terms.toArray(String[]::new)), PHRASE_SHARE);
    return query.build();
  }

  private static void add(BooleanQuery.Builder query, Query part, float share) {
    query.add(new BoostQuery(new ConstantScoreQuery(part), share), BooleanClause.Occur.SHOULD);
  }
}
