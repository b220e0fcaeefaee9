package dev.reprise.core.engine;

import dev.reprise.core.document.Edits;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Pin;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Rows;
import dev.reprise.core.state.Snapshot;
import dev.reprise.core.state.Stamped;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers questions about documents. It changes nothing. */
public final class Reader {
  /** Fewer would let a slip of the finger name some document. */
  private static final int LEAST_ID_CHARS = 4;

  private final Context context;

  Reader(Context context) {
    this.context = context;
  }

  public Optional<Document> document(String id) {
    return context.documents().get(id).map(Stamped::value);
  }

  /** Several in one read. {@code unreadable} hears of the ones that it passes over. */
  public List<Document> documents(
      Set<String> ids, BiConsumer<String, RepriseException> unreadable) {
    return context.documents().getAll(ids, unreadable);
  }

  /** Every document's entry in the audit index, by name. */
  public Stream<Catalog.Listing> listings() {
    return context.documents().listings(Catalog.Order.NAME, null);
  }

  /** The same, in the order of admission, after a position. */
  public Stream<Catalog.Listing> listingsAfter(@Nullable String position) {
    return context.documents().listings(Catalog.Order.POSITION, position);
  }

  /** Those whose names begin with a prefix and follow another name. */
  public Stream<Catalog.Listing> listings(String prefix, String after) {
    boolean fromTheFirst = Bucket.Page.KEY_ORDER.compare(after, prefix) < 0;
    // A scan begins after a name, so the one that is the very prefix is looked up by itself.
    Stream<Catalog.Listing> itself =
        fromTheFirst
            ? document(Document.idOf(prefix)).map(Documents::listing).stream()
            : Stream.empty();
    return Stream.concat(
        itself,
        context
            .documents()
            .listings(Catalog.Order.NAME, fromTheFirst ? prefix : after)
            .takeWhile(listing -> listing.name().startsWith(prefix)));
  }

  /** The bytes of a document's source, as long as that version is there. */
  public SourceBytes open(Source source) {
    return context.ports().sources().open(source);
  }

  /**
   * The id of the document that a user means.
   *
   * @param typed a whole name, a file name that is unique, or the start of an id
   * @param name what {@code typed} would be called as a source, such as its absolute path
   */
  public String find(String typed, String name) {
    for (String id : List.of(Document.idOf(name), Document.idOf(typed))) {
      if (document(id).isPresent()) {
        return id;
      }
    }
    List<Catalog.Listing> all = listings().toList();
    String suffix = "/" + composed(typed);
    List<Catalog.Listing> found =
        all.stream().filter(listing -> composed(listing.name()).endsWith(suffix)).toList();
    if (found.isEmpty() && typed.length() >= LEAST_ID_CHARS) {
      found =
          all.stream()
              .filter(listing -> listing.document().startsWith(typed.toLowerCase(Locale.ROOT)))
              .toList();
    }
    if (found.isEmpty()) {
      throw new BadInputException(
          "there is no document \"" + typed + "\". `reprise status` lists them");
    }
    if (found.size() > 1) {
      throw new BadInputException(
          "\"%s\" fits %s documents, such as %s and %s. Give the whole path, or the id"
              .formatted(typed, found.size(), found.get(0).name(), found.get(1).name()));
    }
    return found.get(0).document();
  }

  /** macOS saves an accent apart from its letter, and people type the two as one. */
  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  public Optional<Status> status(String id) {
    return context.documents().snapshot(id).map(snapshot -> Status.of(snapshot, context));
  }

  /** A line for each stored body of the document that is missing or altered. */
  public List<String> verify(String id) {
    Optional<Snapshot> snapshot = context.documents().snapshot(id);
    for (int race = 0; race < Rows.MAX_RACES; race++) {
      Verifier verifier = new Verifier(context);
      List<String> damage =
          snapshot.stream()
              .flatMap(
                  rows ->
                      Stream.concat(
                          verifier.damage(rows).stream(),
                          verifier.damageToPins(rows.document()).stream()))
              .toList();
      if (damage.isEmpty()) {
        return damage;
      }
      // Checkpoints that a publication dropped while we looked are not damage.
      Optional<String> keptAfter = snapshot.map(rows -> rows.document().keptAfter());
      snapshot = context.documents().snapshot(id);
      if (snapshot.map(rows -> rows.document().keptAfter()).equals(keptAfter)) {
        return damage;
      }
    }
    throw Rows.tooBusy();
  }

  /** What readers see of a document, if anything. */
  public Optional<PublishedDocument> open(Document document) {
    return Optional.ofNullable(document.visible())
        .map(
            visible ->
                new PublishedDocument(
                    context.bodies(),
                    context.bodies().read(visible.manifest(), Manifest.class),
                    document.revision(),
                    visible.health(),
                    context.edits().of(document)));
  }

  /**
   * A pinned revision, with today's names and corrections. It can be read even when the document is
   * hidden.
   */
  public PublishedDocument open(Pin pin) {
    Manifest manifest = context.bodies().read(pin.manifest(), Manifest.class);
    Edits edits = document(manifest.document()).map(context.edits()::of).orElse(Edits.NONE);
    return new PublishedDocument(context.bodies(), manifest, pin.revision(), pin.health(), edits);
  }

  /** Damage says no, as it must not keep a name from being forgotten. Mending asks again. */
  boolean areAllNamed(Manifest manifest, Publication.Health health, Edits edits) {
    try {
      return !edits.names().names().isEmpty()
          && new PublishedDocument(context.bodies(), manifest, 0, health, edits)
              .speakers()
              .areAllNamed();
    } catch (DamageException e) {
      return false;
    }
  }
}
