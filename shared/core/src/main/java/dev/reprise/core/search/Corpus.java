package dev.reprise.core.search;

import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.engine.Reader;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Document;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The documents, as an index sees them. */
public interface Corpus {
  /** The documents whose positions follow a given one, in that order. */
  Stream<Catalog.Listing> after(@Nullable String position);

  /** What readers see of a document now, if anything. */
  Optional<PublishedDocument> open(String id);

  /** Whether there is anything to see of it now. This costs one row. */
  boolean isVisible(String id);

  /** The reader is asked for late, since the engine that has it is given the index. */
  static Corpus of(Supplier<Reader> reader) {
    return new Corpus() {
      @Override
      public Stream<Catalog.Listing> after(@Nullable String position) {
        return reader.get().listingsAfter(position);
      }

      @Override
      public Optional<PublishedDocument> open(String id) {
        return reader.get().document(id).flatMap(reader.get()::open);
      }

      @Override
      public boolean isVisible(String id) {
        return reader.get().document(id).map(Document::visible).isPresent();
      }
    };
  }
}
