package dev.reprise.api;

import dev.reprise.core.insight.Insights;
import dev.reprise.core.state.Document;
import java.util.List;

/** What is told of a document as a whole. */
final class InsightRoutes {
  private static final String ONE = Lookup.DOCUMENT + "/insights/{name}";

  private final Site site;
  private final Lookup lookup;

  InsightRoutes(Site site, Lookup lookup) {
    this.site = site;
    this.lookup = lookup;
  }

  List<Route> routes() {
    return List.of(
        Route.get(
            Lookup.DOCUMENT + "/insights",
            asked -> Reply.json(Insights.of(lookup.published(asked)).all())),
        Route.get(
            ONE,
            asked -> Reply.json(Insights.of(lookup.published(asked)).get(asked.variable("name")))),
        Route.post(ONE, this::force));
  }

  private Reply force(Asked asked) {
    Document document = lookup.document(asked);
    site.forgive(document.id());
    site.engine().operator().force(document.id(), asked.variable("name"));
    return IntakeRoutes.accepted(document.name());
  }
}
