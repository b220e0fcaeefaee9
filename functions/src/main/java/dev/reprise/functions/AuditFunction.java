package dev.reprise.functions;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.engine.Audit;
import dev.reprise.core.engine.AuditReport;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Takes the standing audit a step further, whenever the schedule calls. */
public final class AuditFunction extends JsonFunction {
  private static final Map<AuditReport.Finding, String> METRICS =
      Map.of(
          AuditReport.Finding.STALLED, "Stalled",
          AuditReport.Finding.BROKEN, "Broken",
          AuditReport.Finding.PAUSED, "Paused",
          AuditReport.Finding.REPAIRS, "Repairs",
          AuditReport.Finding.RECONCILED, "Reconciled");

  private final Wiring wiring;

  public AuditFunction() {
    this(Wiring.fromEnvironment());
  }

  AuditFunction(Wiring wiring) {
    this.wiring = wiring;
  }

  @Override
  Object handle(JsonNode event, Context invocation) {
    long stopByMs = Shifts.of(invocation, Set.of()).stopByMs();
    AuditReport report = wiring.stack().engine().audit(Audit.Limits.scheduled(stopByMs));
    Map<String, Long> counts = new HashMap<>();
    METRICS.forEach((finding, metric) -> counts.put(metric, report.count(finding)));
    wiring.log().write("audited", Map.of("report", report), counts);
    wiring.stack().index().tidy();
    return report;
  }
}
