package dev.reprise.search;

import dev.reprise.core.document.Aspect;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.search.Corpus;
import dev.reprise.core.search.Embedder;
import dev.reprise.core.search.Filters;
import dev.reprise.core.search.Hit;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.SearchQuery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;

/** Answers one query from one snapshot. */
final class QueryRun {
  private static final int CANDIDATES_STEP = 100;
  private static final int CANDIDATES_PER_HIT = 3;

  /** Each round rules out the hidden documents that the last one met. */
  private static final int MAX_ROUNDS = 8;

  private final Snapshot snapshot;
  private final Parallel reads;
  private final SearchQuery query;
  private final Corpus corpus;
  private final WordQuery words;
  private final List<String> notes = new ArrayList<>();
  private final Map<String, Boolean> visible = new HashMap<>();

  private record Ranked(Entry entry, double score) {}

  private QueryRun(Snapshot snapshot, Parallel reads, SearchQuery query, Corpus corpus) {
    this.reads = reads;
    this.snapshot = snapshot;
    this.query = query;
    this.corpus = corpus;
    words = new WordQuery(query.text());
  }

  static Results to(
      SearchQuery query, Snapshot snapshot, Parallel reads, Corpus corpus, Embedder embedder)
      throws IOException {
    return new QueryRun(snapshot, reads, query, corpus).find(embedder);
  }

  private Results find(Embedder embedder) throws IOException {
    Ranker ranker =
        new Ranker(
            snapshot,
            reads,
            probes(embedder),
            query.by() == SearchQuery.By.MEANING ? null : words.scoring(snapshot.reader(), reads));
    int end = query.offset() + query.limit();
    // In steps, so that neighbouring pages are cut from the same candidates.
    int candidates = (CANDIDATES_PER_HIT * end / CANDIDATES_STEP + 1) * CANDIDATES_STEP;
    List<Ranked> ranked = List.of();
    for (int round = 0; round < MAX_ROUNDS; round++) {
      List<String> hidden = hidden();
      ranked = read(ranker.best(filter(hidden), candidates), end + 1);
      if (ranked.size() > end || hidden().size() == hidden.size()) {
        break;
      }
    }
    List<Hit> hits =
        ranked.stream()
            .skip(query.offset())
            .limit(query.limit())
            .map(
                one ->
                    one.entry()
                        .hit(one.score(), words.highlights(one.entry().text()), query.full()))
            .toList();
    return new Results(hits, ranked.size() > end && end < SearchQuery.MAX_HITS, notes);
  }

  /** The query as each model generation in use embeds it. Their sketches load meanwhile. */
  private List<Probe> probes(Embedder embedder) throws IOException {
    List<Space> spaces = snapshot.spaces().stream().filter(space -> space.answers(query)).toList();
    if (spaces.isEmpty() && query.vector() == Aspect.PICTURE) {
      notes.add(
          query.picture() == null
              ? "no pictures have vectors that a text can find. Add them `--with clip`"
              : "no document has picture vectors. Add pictures or videos with the output \"look\"");
    }
    IOSupplier<?> loading =
        reads.start(
            snapshot.reader().leaves(),
            leaf -> {
              for (Space space : spaces) {
                snapshot.sketches(leaf, space);
              }
              return leaf;
            });
    List<Probe> probes = new ArrayList<>();
    try {
      spaces.forEach(space -> probe(space, embedder).ifPresent(probes::add));
    } finally {
      loading.get();
    }
    return probes;
  }

  private Optional<Probe> probe(Space space, Embedder embedder) {
    byte[] picture = query.picture();
    try {
      float[] vector =
          picture == null
              ? embedder.ofText(space.model(), query.text())
              : embedder.ofPicture(space.model(), picture);
      return Optional.of(new Probe(space, vector, picture != null));
    } catch (OutageException | RefusedException e) {
      notes.add(
          "%s where %s was used: %s"
              .formatted(
                  query.by() == SearchQuery.By.BOTH ? "searching by words alone" : "not searching",
                  space.model().name(),
                  Reasons.of(e)));
      return Optional.empty();
    }
  }

  private List<String> hidden() {
    return visible.entrySet().stream()
        .filter(one -> !one.getValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  private Query filter(List<String> hidden) {
    BooleanQuery.Builder all = new BooleanQuery.Builder();
    all.add(new MatchAllDocsQuery(), BooleanClause.Occur.MUST);
    Stream.concat(
            Fields.required(query.filters(), query.vector()).stream(), words.required().stream())
        .forEach(required -> all.add(required, BooleanClause.Occur.FILTER));
    if (!hidden.isEmpty()) {
      all.add(Fields.anyOf(Filters.DOCUMENT, hidden), BooleanClause.Occur.MUST_NOT);
    }
    return all.build();
  }

  /** Reads the best entries, and their documents' rows, until it has enough that are visible. */
  private List<Ranked> read(List<Ranker.Scored> candidates, int wanted) throws IOException {
    List<Ranker.Scored> scored =
        candidates.stream().filter(one -> one.score() >= query.filters().minScore()).toList();
    Map<Object, Ranked> found = new HashMap<>();
    for (int from = 0, to; from < scored.size() && found.size() < wanted; from = to) {
      to = Math.min(scored.size(), from + wanted);
      // Ties are put in order by name, which is not known until they are read.
      while (to < scored.size() && scored.get(to).score() == scored.get(to - 1).score()) {
        to++;
      }
      List<Ranked> batch = reads.map(scored.subList(from, to), this::read);
      askAbout(batch);
      batch.stream()
          .filter(one -> visible.getOrDefault(one.entry().document(), false))
          .forEach(one -> found.putIfAbsent(one.entry().place(), one));
    }
    return found.values().stream()
        .sorted(
            Comparator.comparingDouble(Ranked::score)
                .reversed()
                .thenComparing(one -> one.entry().name())
                .thenComparingLong(one -> one.entry().span().start())
                .thenComparing(one -> one.entry().text()))
        .toList();
  }

  private Ranked read(Ranker.Scored scored) throws IOException {
    BytesRef sealed =
        snapshot.reader().storedFields().document(scored.entry()).getBinaryValue(Fields.ENTRY);
    return new Ranked(Entry.unseal(sealed), scored.score());
  }

  /** The index may lag behind a removal, so the rows have the last word. */
  private void askAbout(List<Ranked> batch) {
    Set<String> unknown =
        batch.stream()
            .map(one -> one.entry().document())
            .filter(id -> !visible.containsKey(id))
            .collect(Collectors.toSet());
    Set<String> shown = corpus.visible(unknown);
    unknown.forEach(id -> visible.put(id, shown.contains(id)));
  }
}
