package dev.reprise.cli;

import dev.reprise.core.Times;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Model;
import dev.reprise.core.state.Document;
import dev.reprise.search.Hit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find passages by their words and their meaning.")
final class SearchCommand implements Callable<Integer> {
  private static final int MOST_HITS = 1000;

  @Parameters(arity = "1..*", paramLabel = "TEXT")
  List<String> words = List.of();

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "The most hits to print (default: 10).")
  int limit = 10;

  @Option(names = "--json", description = "Print the hits as JSON.")
  boolean json;

  private final Session session;

  private record Found(List<Hit> hits) {}

  SearchCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (limit < 1 || limit > MOST_HITS) {
      throw new RefusedException("give --limit a number from 1 to " + MOST_HITS);
    }
    Terminal terminal = session.terminal();
    Finder finder = session.finder();
    List<Hit> hits =
        session
            .index()
            .search(
                String.join(" ", words),
                limit,
                this::embed,
                id -> finder.readable(id, id).map(Document::visible).isPresent());
    if (json) {
      terminal.json(new Found(hits));
      return Main.OK;
    }
    if (hits.isEmpty()) {
      terminal.note("Nothing found.");
    }
    for (Hit hit : hits) {
      String place =
          hit.startByte() == null ? Times.clock(hit.startNs()) : "byte " + hit.startByte();
      terminal.line(SourceNames.shown(hit.name()) + "  " + place + "  " + hit.text());
    }
    return Main.OK;
  }

  private Optional<float[]> embed(Model model, String text) {
    try {
      return Optional.of(session.builtIns().embed(model, text));
    } catch (OutageException | RefusedException e) {
      session
          .terminal()
          .error("searching by words alone where " + model.name() + " was used: " + Reasons.of(e));
      return Optional.empty();
    }
  }
}
