package dev.reprise.cli;

import dev.reprise.core.engine.Status;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Presence;
import dev.reprise.core.state.Witness;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the documents, or tell all about one.")
final class StatusCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "DOC")
  @Nullable String typed;

  @Option(names = "--json", description = "Print a line of JSON for each document.")
  boolean json;

  private final Session session;

  StatusCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Terminal terminal = session.terminal();
    if (typed != null) {
      Status status = session.reader().status(session.finder().find(typed).id()).orElseThrow();
      if (json) {
        terminal.json(status);
      } else {
        Words.details(status).forEach(terminal::line);
      }
      return Main.OK;
    }
    List<Catalog.Listing> listings = session.reader().listings().toList();
    if (listings.isEmpty()) {
      terminal.note("The library is empty. Begin with `reprise add FILE`.");
    }
    Unreadable unreadable = new Unreadable(terminal);
    for (Catalog.Listing listing : listings) {
      if (json) {
        unreadable.passOver(listing.name(), () -> status(listing)).ifPresent(terminal::json);
      } else {
        unreadable
            .passOver(listing.name(), () -> Optional.of(line(listing)))
            .ifPresent(terminal::line);
      }
    }
    return unreadable.exitStatus();
  }

  /** The rows are read only where the witness would not tell enough. */
  private String line(Catalog.Listing listing) {
    Witness witness = Witness.of(listing);
    boolean plain =
        !witness.state().isBusy()
            && !witness.degraded()
            && !witness.unavailable()
            && witness.presence() == Presence.PRESENT;
    String state =
        (plain ? Optional.<Status>empty() : status(listing))
            .map(Words::state)
            .orElse(Words.of(witness.state()));
    return "%s  %-9s  %8s  %s"
        .formatted(
            Words.shortId(listing.document()),
            state,
            Words.length(witness.durationNs()),
            SourceNames.shown(listing.name()));
  }

  private Optional<Status> status(Catalog.Listing listing) {
    return session.reader().status(listing.document());
  }
}
