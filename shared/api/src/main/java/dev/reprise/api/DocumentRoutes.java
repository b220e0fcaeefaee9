package dev.reprise.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Json;
import dev.reprise.core.State;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.UnreadableRowException;
import dev.reprise.core.output.Medium;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Witness;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What documents there are, how they stand, and what can be done to them. */
final class DocumentRoutes {
  private final Site site;
  private final Lookup lookup;

  /** What the catalog's index knows, so that a page costs no read for each document. */
  record Entry(
      String id,
      String name,
      State state,
      boolean degraded,
      List<Medium> media,
      long durationNs,
      @Nullable String trouble) {}

  record Page(List<Entry> documents, @Nullable String next) {}

  DocumentRoutes(Site site, Lookup lookup) {
    this.site = site;
    this.lookup = lookup;
  }

  List<Route> routes() {
    return List.of(
        Route.get("/v1/documents", this::list, "prefix", "after", "limit"),
        Route.get(Lookup.DOCUMENT, asked -> status(200, lookup.document(asked).id())),
        Route.post(Lookup.DOCUMENT + "/retry", this::retry),
        Route.post(Lookup.DOCUMENT + "/discard", this::discard, "purge"));
  }

  private Reply list(Asked asked) {
    int limit = asked.parameters().number("limit", 100, 1, 1000);
    List<Entry> found =
        site.engine()
            .reader()
            .listings(asked.exact("prefix"), asked.exact("after"))
            .limit(limit + 1)
            .map(DocumentRoutes::entry)
            .toList();
    return Reply.json(
        found.size() <= limit
            ? new Page(found, null)
            : new Page(found.subList(0, limit), found.get(limit - 1).name()));
  }

  private static Entry entry(Catalog.Listing listing) {
    String id = listing.document();
    try {
      Witness witness = Witness.of(listing);
      return new Entry(
          id,
          listing.name(),
          witness.state(),
          witness.degraded(),
          witness.media(),
          witness.durationNs(),
          null);
    } catch (UnreadableRowException e) {
      return new Entry(id, listing.name(), State.FAILED, false, List.of(), 0, Reasons.of(e));
    }
  }

  private Reply status(int code, String id) {
    ObjectNode status = Json.MAPPER.valueToTree(site.engine().reader().status(id).orElseThrow());
    site.trouble(id).ifPresent(reason -> status.put("trouble", reason));
    return Reply.json(code, status);
  }

  private Reply retry(Asked asked) {
    String id = lookup.document(asked).id();
    if (site.trouble(id).isPresent()) {
      site.forgive(id);
      site.engine().nudge(id);
    } else {
      site.engine().operator().retry(id);
    }
    return status(202, id);
  }

  private Reply discard(Asked asked) {
    Document document = lookup.document(asked);
    site.forgive(document.id());
    if (asked.flag("purge")) {
      site.engine().operator().purge(document.id());
      // The queue would tell the index too, but perhaps after its bytes have been gone through.
      site.index()
          .follow(
              new Outlet.Change(
                  document.id(),
                  document.name(),
                  document.revision(),
                  State.DISCARDED,
                  null,
                  null));
      site.purged(document);
    } else {
      site.engine().operator().discard(document.id());
    }
    return status(200, document.id());
  }
}
