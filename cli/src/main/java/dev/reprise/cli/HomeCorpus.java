package dev.reprise.cli;

import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.search.Corpus;
import dev.reprise.core.state.Document;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The local documents, for the index. One whose row cannot be read is named and passed over. */
record HomeCorpus(Session session) implements Corpus {
  @Override
  public Stream<Catalog.Listing> after(@Nullable String position) {
    return session.reader().listingsAfter(position);
  }

  @Override
  public Optional<PublishedDocument> open(String id) {
    return session.finder().published(id);
  }

  @Override
  public boolean isVisible(String id) {
    return session.finder().readable(id, id).map(Document::visible).isPresent();
  }
}
