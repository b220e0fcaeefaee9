package dev.reprise.search;

import dev.reprise.core.search.Hit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CompiledAutomaton;

/** The words of a query. Double quotes make a phrase, and no other character is an operator. */
final class WordQuery {
  static final float IN_ORDER_SHARE = 0.25f;
  private static final float NEAR_SPELLING_WORTH = 0.7f;

  /** A shorter word is one letter away from too many others, and a number from all. */
  private static final Pattern RESPELLABLE = Pattern.compile("\\p{L}{5,40}");

  private static final Pattern QUOTED = Pattern.compile("[\"“”„«»]([^\"“”„«»]*)[\"“”«»]");

  /** In a small library these are too rare to show how little they mean. */
  private static final Set<String> COMMON =
      Set.copyOf(
          Words.terms(
              "a an and are as at be by did do does for from had has have how i in is it of on or"
                  + " that the their they this to was were what when where which who why with you"));

  private final List<String> terms;
  private final Set<String> telling = new LinkedHashSet<>();
  private final Set<String> nearSpellings = new HashSet<>();
  private final List<List<String>> phrases;

  /** A passage that matches it gains its share. */
  record Part(Query query, float share) {}

  /** The words' shares add up to one with {@link #IN_ORDER_SHARE}, which the phrase gains. */
  record Scoring(List<Part> words, Query phrase) {}

  WordQuery(String text) {
    terms = Words.terms(text);
    telling.addAll(terms);
    if (!COMMON.containsAll(terms)) {
      telling.removeAll(COMMON);
    }
    phrases =
        QUOTED
            .matcher(text)
            .results()
            .map(quoted -> Words.terms(quoted.group(1)))
            .filter(phrase -> !phrase.isEmpty())
            .toList();
  }

  /**
   * Scores a passage from 0 to 1 by how much of the query it holds, with rare words counting most.
   * Unlike a raw BM25 score, that can be added to a cosine.
   */
  Scoring scoring(IndexReader reader, Parallel reads) throws IOException {
    List<String> counted = List.copyOf(telling);
    int[] holders = holders(counted, reader, reads);
    double total = IntStream.of(holders).mapToDouble(count -> rarity(count, reader)).sum();
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < counted.size(); i++) {
      String term = counted.get(i);
      float share = (float) (rarity(holders[i], reader) / total * (1 - IN_ORDER_SHARE));
      if (holders[i] == 0 && RESPELLABLE.matcher(term).matches()) {
        parts.add(new Part(respelled(term, reader, reads), share * NEAR_SPELLING_WORTH));
      } else {
        parts.add(new Part(new TermQuery(new Term(Fields.WORDS, term)), share));
      }
    }
    return new Scoring(parts, phrases.isEmpty() ? inOrder() : beginningInPassage(phrases.get(0)));
  }

  /** Common words keep their places and are not looked up, as their lists are the longest. */
  private Query inOrder() {
    PhraseQuery.Builder inOrder = new PhraseQuery.Builder();
    for (int i = 0; i < terms.size(); i++) {
      if (telling.contains(terms.get(i))) {
        inOrder.add(new Term(Fields.WORDS, terms.get(i)), i);
      }
    }
    return inOrder.build();
  }

  /** Transcripts spell names by ear, so a word that is nowhere finds those one letter away. */
  private Query respelled(String term, IndexReader reader, Parallel reads) throws IOException {
    CompiledAutomaton near = FuzzyQuery.getFuzzyAutomaton(term, 1, 1, /* transpositions= */ true);
    List<BytesRef> found =
        reads.map(reader.leaves(), leaf -> matching(near, leaf.reader())).stream()
            .flatMap(List::stream)
            .distinct()
            .toList();
    found.forEach(spelling -> nearSpellings.add(spelling.utf8ToString()));
    return new TermInSetQuery(Fields.WORDS, found);
  }

  private static List<BytesRef> matching(CompiledAutomaton pattern, LeafReader segment)
      throws IOException {
    List<BytesRef> found = new ArrayList<>();
    Terms all = segment.terms(Fields.WORDS);
    TermsEnum matches = all == null ? TermsEnum.EMPTY : pattern.getTermsEnum(all);
    for (BytesRef term = matches.next(); term != null; term = matches.next()) {
      found.add(BytesRef.deepCopyOf(term));
    }
    return found;
  }

  private static double rarity(int holders, IndexReader reader) {
    return Math.log(1 + (reader.maxDoc() - holders + 0.5) / (holders + 0.5));
  }

  private static int[] holders(List<String> terms, IndexReader reader, Parallel reads)
      throws IOException {
    List<int[]> bySegment =
        reads.map(
            reader.leaves(),
            leaf -> {
              int[] holders = new int[terms.size()];
              for (int i = 0; i < holders.length; i++) {
                holders[i] = leaf.reader().docFreq(new Term(Fields.WORDS, terms.get(i)));
              }
              return holders;
            });
    return IntStream.range(0, terms.size())
        .map(term -> bySegment.stream().mapToInt(holders -> holders[term]).sum())
        .toArray();
  }

  /** Each must match. */
  List<Query> required() {
    return phrases.stream().map(WordQuery::beginningInPassage).toList();
  }

  private static Query beginningInPassage(List<String> phrase) {
    MultiPhraseQuery.Builder query = new MultiPhraseQuery.Builder();
    query.add(new Term(Fields.WORDS, phrase.get(0)));
    for (String term : phrase.subList(1, phrase.size())) {
      query.add(
          new Term[] {new Term(Fields.WORDS, term), new Term(Fields.WORDS, Fields.RUN_ON + term)});
    }
    return query.build();
  }

  List<Hit.Range> highlights(String text) {
    List<Words.Word> words = Words.of(text);
    List<String> found = words.stream().map(Words.Word::term).toList();
    List<Hit.Range> ranges = new ArrayList<>();
    for (int first = 0; first < words.size(); first++) {
      int count = matchedAt(found.subList(first, found.size()));
      if (count == 0) {
        continue;
      }
      int start = words.get(first).start();
      int end = words.get(first + count - 1).end();
      if (!ranges.isEmpty() && ranges.get(ranges.size() - 1).end() >= start) {
        Hit.Range joined = ranges.remove(ranges.size() - 1);
        start = joined.start();
        end = Math.max(end, joined.end());
      }
      ranges.add(new Hit.Range(start, end));
    }
    return ranges;
  }

  /** How many of a passage's remaining terms are the query's. A phrase may run off the end. */
  private int matchedAt(List<String> rest) {
    int most = (telling.contains(rest.get(0)) || nearSpellings.contains(rest.get(0))) ? 1 : 0;
    for (List<String> phrase : phrases) {
      int length = Math.min(phrase.size(), rest.size());
      if (rest.subList(0, length).equals(phrase.subList(0, length))) {
        most = Math.max(most, length);
      }
    }
    return most;
  }
}
