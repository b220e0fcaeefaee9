package dev.reprise.search;

import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.search.Corpus;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Documents in a map, by id. */
final class MemoryCorpus implements Corpus {
  final NavigableMap<String, PublishedDocument> documents = new ConcurrentSkipListMap<>();

  /** Runs whenever a document is opened. */
  Runnable onOpen = () -> {};

  @Override
  public Stream<Catalog.Listing> after(@Nullable String position) {
    return documents.tailMap(position == null ? "" : position, false).keySet().stream()
        .map(id -> new Catalog.Listing(id, id, id, ""));
  }

  @Override
  public Optional<PublishedDocument> open(String id) {
    Optional<PublishedDocument> found = Optional.ofNullable(documents.get(id));
    onOpen.run();
    return found;
  }

  @Override
  public Set<String> visible(Set<String> ids) {
    return ids.stream().filter(documents::containsKey).collect(Collectors.toSet());
  }
}
