package dev.reprise.search;

import dev.reprise.core.Digests;
import dev.reprise.core.State;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.search.Hit;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.core.search.SearchQuery;
import dev.reprise.core.testing.MemoryStore;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An index of documents in memory, and the means to fill it and ask it. */
abstract class IndexFixture {
  final MemoryCorpus corpus = new MemoryCorpus();
  final MemoryStore bodies = new MemoryStore();
  final Compass compass = new Compass();

  abstract SearchIndex index();

  /** Lets the index do all that it has put off. */
  abstract void settle();

  /** Every file that it keeps, with a character for each byte. */
  abstract Map<String, String> files() throws IOException;

  /** Null deletes the file. */
  abstract void overwrite(String file, @Nullable String contents) throws IOException;

  void publish(Draft... drafts) {
    for (Draft draft : drafts) {
      corpus.documents.put(Digests.id(draft.name), draft.published(bodies));
      tell(draft.name);
    }
    settle();
  }

  void tell(String name) {
    String id = Digests.id(name);
    index().follow(new Outlet.Change(id, name, 1, State.COMPLETED, null, corpus.documents.get(id)));
  }

  void hide(String name) {
    corpus.documents.remove(Digests.id(name));
  }

  static List<Map.Entry<String, String>> pairs(String... parameters) {
    return Stream.of(parameters)
        .map(pair -> pair.split("=", 2))
        .map(pair -> Map.entry(pair[0], pair[1]))
        .toList();
  }

  Results find(String text, String... parameters) {
    return index().find(SearchQuery.ofText(text, pairs(parameters)));
  }

  List<String> texts(String text, String... parameters) {
    return find(text, parameters).hits().stream().map(Hit::text).toList();
  }
}
