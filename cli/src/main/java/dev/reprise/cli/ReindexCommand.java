package dev.reprise.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Build the search index again from the documents. No model is run.")
final class ReindexCommand implements Callable<Integer> {
  private final Session session;

  ReindexCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    session.index().rebuild();
    session
        .terminal()
        .line(
            session.isLocal()
                ? "the search index has been built again"
                : "the stack is building its search index again, and answers meanwhile");
    return Main.OK;
  }
}
