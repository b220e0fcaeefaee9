package dev.reprise.cli;

import dev.reprise.api.Api;
import dev.reprise.api.Site;
import dev.reprise.api.WebServer;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.core.state.Document;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve the web page and the HTTP API to this machine, until stopped.")
final class ServeCommand implements Callable<Integer> {
  private static final long LOOK_AROUND_MS = 30_000;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "8470 by default; 0 for any that is free.")
  int port = 8470;

  private final Session session;

  ServeCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    Library library = session.library();
    Terminal terminal = session.terminal();
    Api api = new Api(new Served(session), fault -> terminal.error(Reasons.explain(fault)));
    try (WebServer server = listen(api)) {
      library.startWorkers();
      terminal.line("Serving on " + server.address());
      terminal.out().flush();
      while (true) {
        try {
          library.resume();
        } catch (RepriseException e) {
          terminal.error(Reasons.explain(e));
        }
        Thread.sleep(LOOK_AROUND_MS);
      }
    }
  }

  private WebServer listen(Api api) {
    try {
      return new WebServer(api, port);
    } catch (IOException | IllegalArgumentException e) {
      throw new RefusedException(
          "cannot listen on port %s: %s. Choose another with --port".formatted(port, Reasons.of(e)),
          e);
    }
  }

  private record Served(Session session) implements Site {
    @Override
    public Engine engine() {
      return session.library().engine();
    }

    @Override
    public Uploads uploads() {
      return session.library().uploads();
    }

    @Override
    public SearchIndex index() {
      return session.index();
    }

    @Override
    public void supply(Request request) {
      session.library().supply(request);
    }

    @Override
    public Optional<String> trouble(String document) {
      return session.isLocal()
          ? session.library().failure(document).map(Reasons::explain)
          : Optional.empty();
    }

    @Override
    public void forgive(String document) {
      session.library().forgive(document);
    }

    @Override
    public void purged(Document document) {
      session.library().dropCopy(document.name());
      session.library().expunge();
    }
  }
}
