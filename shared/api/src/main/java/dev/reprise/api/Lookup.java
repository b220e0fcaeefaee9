package dev.reprise.api;

import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.state.Document;
import java.util.Locale;
import java.util.Optional;

/** Finds the document that a path names. */
final class Lookup {
  static final String DOCUMENT = "/v1/documents/{id}";

  private final Site site;

  Lookup(Site site) {
    this.site = site;
  }

  Document document(Asked asked) {
    return Optional.of(asked.variable("id"))
        .filter(id -> id.matches("[0-9a-f]{32}"))
        .flatMap(site.engine().reader()::document)
        .orElseThrow(() -> new Refusal(404, "there is no such document. /v1/documents lists them"));
  }

  PublishedDocument published(Asked asked) {
    Document document = document(asked);
    return site.engine()
        .reader()
        .open(document)
        .orElseThrow(
            () ->
                new Refusal(
                    409,
                    "the document is %s, with nothing published. See its status"
                        .formatted(document.state().name().toLowerCase(Locale.ROOT))));
  }
}
