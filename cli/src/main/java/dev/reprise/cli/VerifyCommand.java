package dev.reprise.cli;

import dev.reprise.core.state.Document;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Check every stored byte against its digest, and name what is damaged.")
final class VerifyCommand implements Callable<Integer> {
  @Parameters(arity = "0..*", paramLabel = "DOC", description = "All documents, if none is given.")
  List<String> typed = List.of();

  private final Session session;

  VerifyCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    Terminal terminal = session.terminal();
    Finder finder = session.finder();
    List<Document> documents = typed.isEmpty() ? finder.below("").toList() : finder.findAll(typed);
    int damaged = 0;
    for (Document document : documents) {
      List<String> damage = session.reader().verify(document.id());
      damage.forEach(line -> terminal.line(SourceNames.shown(document.name()) + ": " + line));
      damaged += damage.isEmpty() ? 0 : 1;
    }
    if (typed.isEmpty() && !session.index().verify()) {
      terminal.line(
          "the search index was damaged, and %s built again from the documents"
              .formatted(session.isLocal() ? "has been" : "is being"));
    }
    if (damaged > 0) {
      terminal.error(
          damaged
              + " of "
              + documents.size()
              + " documents are damaged. Run `reprise add` on their sources to mend them");
      return Main.FAILED;
    }
    terminal.line(
        documents.size() + (documents.size() == 1 ? " document is" : " documents are") + " intact");
    return finder.exitStatus();
  }
}
