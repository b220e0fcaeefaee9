package dev.reprise.core.search;

import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.engine.Reader;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.error.UnreadableRowException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Document;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The documents, as an index sees them. */
public interface Corpus {
  /** The documents whose positions follow a given one, in that order. */
  Stream<Catalog.Listing> after(@Nullable String position);

  /** What readers see of a document now, if anything. */
  Optional<PublishedDocument> open(String id);

  /** Those of some documents of which there is anything to see now. This costs a row each. */
  Set<String> visible(Set<String> ids);

  /**
   * A document whose row is unreadable counts as hidden. Any other outage is thrown.
   *
   * @param reader is asked for late, since the engine that has it is given the index
   * @param damaged hears of each such document, and of each that has a damaged manifest
   */
  static Corpus of(Supplier<Reader> reader, BiConsumer<String, RepriseException> damaged) {
    return new Corpus() {
      @Override
      public Stream<Catalog.Listing> after(@Nullable String position) {
        return reader.get().listingsAfter(position);
      }

      @Override
      public Optional<PublishedDocument> open(String id) {
        try {
          return reader.get().document(id).flatMap(reader.get()::open);
        } catch (UnreadableRowException e) {
          damaged.accept(id, e);
          return Optional.empty();
        } catch (DamageException e) {
          damaged.accept(id, e);
          throw e;
        }
      }

      @Override
      public Set<String> visible(Set<String> ids) {
        return reader.get().documents(ids, damaged).stream()
            .filter(document -> document.visible() != null)
            .map(Document::id)
            .collect(Collectors.toSet());
      }
    };
  }
}
