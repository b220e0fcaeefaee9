package dev.reprise.aws;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.Json;
import dev.reprise.core.State;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.state.Document;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.eventbridge.model.PutEventsRequestEntry;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResponse;

/** Tells the account's default event bus of each publication, failure and removal. */
final class Announcer implements Outlet {
  private static final int VERSION = 1;

  private final Clients clients;
  private final StackSettings settings;
  private final Function<String, Optional<Document>> documents;

  /**
   * @param manifest the key of an immutable object, which names all the revision's others
   * @param copies the keys of the plain copies, which later revisions replace
   */
  private record Detail(
      int version,
      String stack,
      String document,
      String name,
      long revision,
      State state,
      @Nullable String failure,
      String mediaBucket,
      @Nullable String sourceVersion,
      String stateBucket,
      @Nullable String manifest,
      Map<String, String> copies) {}

  Announcer(
      Clients clients, StackSettings settings, Function<String, Optional<Document>> documents) {
    this.documents = documents;
    this.clients = clients;
    this.settings = settings;
  }

  @Override
  public void follow(Change change) {
    String manifest =
        documents
            .apply(change.document())
            .filter(document -> document.revision() == change.revision())
            .map(Document::visible)
            .map(published -> published.manifest().key())
            .orElse(null);
    if (change.visible() != null && manifest == null) {
      // A later revision has taken its place, and is announced in turn.
      return;
    }
    PutEventsRequestEntry event =
        PutEventsRequestEntry.builder()
            .source("reprise")
            .detailType(type(change))
            .detail(Json.text(detail(change, manifest)))
            .build();
    PutEventsResponse reply =
        Calls.to(
            "announce " + change.name(),
            () -> clients.events().putEvents(put -> put.entries(event)));
    if (requireNonNullElse(reply.failedEntryCount(), 0) > 0) {
      throw new OutageException(
          "cannot announce %s: %s. Try again"
              .formatted(change.name(), reply.entries().get(0).errorCode()));
    }
  }

  private static String type(Change change) {
    if (change.state() == State.FAILED) {
      return "Document Failed";
    }
    return change.visible() == null ? "Document Removed" : "Document Published";
  }

  private Detail detail(Change change, @Nullable String manifest) {
    PublishedDocument visible = change.visible();
    Map<String, String> copies = new HashMap<>();
    PlainCopies.keys(change).forEach((format, key) -> copies.put(format.extension(), key));
    return new Detail(
        VERSION,
        settings.name(),
        change.document(),
        change.name(),
        change.revision(),
        change.state(),
        change.failure(),
        settings.watched().bucket(),
        visible == null ? null : visible.manifest().source().version(),
        settings.stateBucket(),
        manifest,
        copies);
  }
}
