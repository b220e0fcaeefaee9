package dev.reprise.core.state;

import dev.reprise.core.State;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Source;
import dev.reprise.core.recipe.Blueprint;

/** What the audit index holds of a document: enough to see that it is current, unopened. */
public record Witness(
    State state, Source source, Blueprint blueprint, long durationNs, int windows, boolean owed) {
  static Witness of(Document document) {
    Publication published = document.published();
    return new Witness(
        document.state(),
        document.source(),
        document.blueprint(),
        published == null ? 0 : published.content().durationNs(),
        published == null ? 0 : published.plan().windows(),
        document.owed());
  }

  public static Witness of(Catalog.Listing listing) {
    return Versioned.read(listing.witness(), Witness.class);
  }
}
