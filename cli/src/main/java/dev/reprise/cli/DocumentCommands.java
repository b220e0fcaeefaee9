package dev.reprise.cli;

import dev.reprise.core.engine.Operator;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.state.Document;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that do one thing to each document that is named. */
final class DocumentCommands {
  private DocumentCommands() {}

  /** One document's refusal does not keep the others from being done. */
  abstract static class ForEach implements Callable<Integer> {
    @Parameters(
        arity = "1..*",
        paramLabel = "DOC",
        description = "A folder stands for all the documents below it.")
    List<String> typed = List.of();

    final Session session;

    ForEach(Session session) {
      this.session = session;
    }

    abstract void apply(Operator operator, Document document, Watch watch);

    @Override
    public Integer call() throws InterruptedException {
      List<Document> documents = session.finder().findAll(typed);
      Report report = new Report(session, false);
      Watch watch = new Watch(session, report);
      for (Document document : documents) {
        try {
          apply(session.library().engine().operator(), document, watch);
        } catch (RepriseException e) {
          report.failed(document.name(), Reasons.explain(e));
        }
      }
      watch.untilDone();
      return report.exitStatus();
    }

    void say(String what, Document document) {
      session.terminal().line(what + "  " + SourceNames.shown(document.name()));
    }
  }

  @Command(description = "Try again what has failed or is damaged, with fresh attempts.")
  static final class Retry extends ForEach {
    Retry(Session session) {
      super(session);
    }

    @Override
    void apply(Operator operator, Document document, Watch watch) {
      if (session.journal().endedEarlier(document.name())) {
        return;
      }
      if (session.journal().isResumed() && document.state().isBusy()) {
        session.library().engine().nudge(document.id());
      } else {
        operator.retry(document.id());
      }
      watch.add(document.id());
    }
  }

  @Command(
      description =
          "Take documents out of search, and stop their work. Sources are left as they are.")
  static final class Discard extends ForEach {
    @Option(names = "--purge", description = "Erase the results too, now.")
    boolean purge;

    Discard(Session session) {
      super(session);
    }

    @Override
    void apply(Operator operator, Document document, Watch watch) {
      if (purge) {
        operator.purge(document.id());
        session.library().dropCopy(document.name());
      } else {
        operator.discard(document.id());
      }
      watch.add(document.id(), /* reported= */ false);
      say(purge ? "erased" : "discarded", document);
    }

    @Override
    public Integer call() throws InterruptedException {
      int status = super.call();
      if (purge) {
        session.library().expunge();
      }
      return status;
    }
  }

  @Command(description = "Keep the published revision, whatever becomes of its source.")
  static final class Keep extends ForEach {
    Keep(Session session) {
      super(session);
    }

    @Override
    void apply(Operator operator, Document document, Watch watch) {
      say("pinned revision " + operator.pin(document.id()), document);
    }
  }

  @Command(description = "Let go of a document's pinned revisions.")
  static final class Release extends ForEach {
    Release(Session session) {
      super(session);
    }

    @Override
    void apply(Operator operator, Document document, Watch watch) {
      operator.unpin(document.id());
      say("unpinned", document);
    }
  }
}
