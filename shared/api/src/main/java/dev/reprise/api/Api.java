package dev.reprise.api;

import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The HTTP API, the same on Lambda and in {@code reprise serve}. */
public final class Api {
  private final List<Route> routes = new ArrayList<>();
  private final Consumer<RuntimeException> faults;

  /** {@code faults} hears of the failures that are no fault of the request's. */
  public Api(Site site, Consumer<RuntimeException> faults) {
    this(site, new PublicDownloads(), faults);
  }

  Api(Site site, PublicDownloads downloads, Consumer<RuntimeException> faults) {
    this.faults = faults;
    Lookup lookup = new Lookup(site);
    routes.add(
        Route.get(
            "/v1/openapi.yaml",
            asked -> Reply.resource("openapi.yaml", "application/yaml").orElseThrow()));
    routes.addAll(new IntakeRoutes(site, downloads).routes());
    routes.addAll(new DocumentRoutes(site, lookup).routes());
    routes.addAll(new ContentRoutes(lookup).routes());
    routes.addAll(new MediaRoutes(site, lookup).routes());
    routes.addAll(new EditRoutes(site, lookup).routes());
    routes.addAll(new InsightRoutes(site, lookup).routes());
    routes.addAll(new SearchRoutes(site).routes());
  }

  List<Route> routes() {
    return routes;
  }

  public Reply answer(Call call) {
    try {
      return route(call);
    } catch (Refusal e) {
      return e.reply();
    } catch (RefusedException e) {
      return Reply.error(400, Reasons.of(e));
    } catch (BadInputException e) {
      return Reply.error(422, Reasons.of(e));
    } catch (SourceChangedException | SourceUnavailableException e) {
      return Reply.error(409, Reasons.of(e));
    } catch (RuntimeException e) {
      faults.accept(e);
      return e instanceof OutageException
          ? Reply.error(503, Reasons.of(e)).with("Retry-After", "5")
          : Reply.error(500, Reasons.explain(e));
    }
  }

  private Reply route(Call call) {
    Set<String> allowed = new TreeSet<>();
    for (Route route : routes) {
      Map<String, String> variables = route.match(call.path()).orElse(null);
      if (variables != null && route.method().equals(call.method())) {
        return route.handler().apply(new Asked(call, route, variables));
      }
      if (variables != null) {
        allowed.add(route.method());
      }
    }
    return allowed.isEmpty()
        ? Reply.error(404, "there is nothing at this path. /v1/openapi.yaml lists what there is")
        : Reply.error(405, "this path takes " + String.join(" or ", allowed))
            .with("Allow", String.join(", ", allowed));
  }
}
