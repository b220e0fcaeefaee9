package dev.reprise.cli;

import dev.reprise.core.engine.Audit;
import dev.reprise.core.engine.AuditReport;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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
    Report report = new Report(session, false);
    Watch watch = new Watch(session, report);
    // Here a lane that nobody holds is stalled; on a stack its task may just be in the queue.
    Duration patience = session.isLocal() ? Duration.ZERO : Audit.Limits.scheduled(0).patience();
    Map<AuditReport.Finding, Long> counts = new EnumMap<>(AuditReport.Finding.class);
    AuditReport cycle;
    do {
      cycle = session.library().engine().audit(Audit.Limits.wholeCycle(patience, deep));
      cycle.counts().forEach((finding, count) -> counts.merge(finding, count, Long::sum));
      if (session.isLocal()) {
        cycle.queued().forEach((id, state) -> watch.add(id, state.isBusy()));
        watch.untilDone();
      }
    } while (session.isLocal()
        && cycle.count(AuditReport.Finding.DEFERRED) > 0
        && watch.takeProgress());
    for (AuditReport.Finding latest :
        List.of(
            AuditReport.Finding.VISITED,
            AuditReport.Finding.DEFERRED,
            AuditReport.Finding.BROKEN)) {
      counts.put(latest, cycle.count(latest));
    }
    cycle.problems().lines().forEach(session.terminal()::error);
    session
        .terminal()
        .line(
            counts.entrySet().stream()
                .filter(
                    count -> count.getValue() > 0 || count.getKey() == AuditReport.Finding.VISITED)
                .map(count -> Words.of(count.getKey()) + " " + count.getValue())
                .collect(Collectors.joining(", ", "audit: ", "")));
    return cycle.count(AuditReport.Finding.BROKEN) > 0 ? Main.FAILED : report.exitStatus();
  }
}
