package dev.reprise.api;

import dev.reprise.core.search.SearchQuery;
import java.util.List;

/** Search by a text or by the picture in the request's body, and questions. */
final class SearchRoutes {
  private final Site site;

  SearchRoutes(Site site) {
    this.site = site;
  }

  List<Route> routes() {
    return List.of(
        Route.get(
            "/v1/search",
            asked -> find(SearchQuery.ofText(asked.required("q"), asked.besides("q"))),
            "q",
            Route.FILTERS),
        Route.post("/v1/ask", this::ask, Route.FILTERS),
        Route.post(
            "/v1/search",
            asked -> find(SearchQuery.ofPicture(asked.bytes(), asked.pairs())),
            Route.FILTERS));
  }

  private Reply find(SearchQuery query) {
    return Reply.json(site.index().find(query));
  }

  private Reply ask(Asked asked) {
    String question = asked.json("question").text("question");
    return Reply.json(site.engine().questions(site.index()).ask(question, asked.pairs()));
  }
}
