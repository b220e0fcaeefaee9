package dev.reprise.cli;

import dev.reprise.core.engine.Audit;
import dev.reprise.core.engine.AuditReport;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Go round all documents once: resume, repair and reclaim whatever is due.")
final class AuditCommand implements Callable<Integer> {
  @Option(names = "--deep", description = "Check every stored byte too, and mend what is damaged.")
  boolean deep;

  private final Session session;

  AuditCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws InterruptedException {
    return run(session, deep);
  }

  /** Locally it does the work that it finds. A stack does its own, and its schedule the rest. */
  static int run(Session session, boolean deep) throws InterruptedException {
    if (session.isLocal()) {
      session.journal().beganAudit();
    }
    Report report = new Report(session, false);
    Watch watch = new Watch(session, report);
    Audit.Limits limits =
        session.isLocal() ? Audit.Limits.local(deep) : Audit.Limits.scheduled(0).wholeCycle(deep);
    AuditReport cycle = session.library().engine().audit(limits);
    if (session.isLocal()) {
      cycle.queued().forEach((id, state) -> watch.add(id, state.isBusy()));
      watch.untilDone();
    }
    session.index().tidy();
    cycle.problems().lines().forEach(session.terminal()::error);
    String findings =
        cycle.counts().entrySet().stream()
            .filter(count -> count.getValue() > 0)
            .map(count -> Words.of(count.getKey()) + " " + count.getValue())
            .collect(Collectors.joining(", "));
    session.terminal().line("audit: " + (findings.isEmpty() ? "no documents" : findings));
    return cycle.count(AuditReport.Finding.BROKEN) > 0 ? Main.FAILED : report.exitStatus();
  }
}
