package dev.reprise.functions;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Json;
import dev.reprise.core.Stage;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RepriseException;
import dev.reprise.core.port.Observer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A line of JSON for each thing that happens. It never holds a source's content. */
final class Log implements Observer {
  private final String stack;
  private final Consumer<String> lines;

  Log(String stack, Consumer<String> lines) {
    this.stack = stack;
    this.lines = lines;
  }

  @Override
  public void committed(String document, Stage stage, Map<String, Integer> computed) {
    write(
        "committed",
        Map.of("document", document, "stage", stage, "computed", computed),
        Map.of("Receipts", computed.values().stream().mapToLong(count -> count).sum()));
  }

  void failed(String message, int deliveries, RuntimeException failure) {
    Map<String, Object> fields = describe(failure);
    fields.put("message", message);
    fields.put("deliveries", deliveries);
    write("message failed", fields, Map.of("MessagesFailed", 1L));
  }

  void faulted(RuntimeException failure) {
    write("request failed", describe(failure), Map.of("RequestsFailed", 1L));
  }

  private static Map<String, Object> describe(RuntimeException failure) {
    Map<String, Object> fields = new HashMap<>();
    fields.put("type", failure.getClass().getSimpleName());
    fields.put("reason", Reasons.of(failure));
    if (!(failure instanceof RepriseException)) {
      fields.put("trace", Stream.of(failure.getStackTrace()).map(String::valueOf).toList());
    }
    return fields;
  }

  /**
   * CloudWatch turns the counts into metrics, by its embedded metric format. It charges for each
   * hour in which a metric has a value, so zeros are left out.
   */
  void write(String event, Map<String, Object> fields, Map<String, Long> counts) {
    long nowMs = System.currentTimeMillis();
    ObjectNode line = Json.MAPPER.createObjectNode().put("event", event).put("time_ms", nowMs);
    fields.forEach(line::putPOJO);
    ArrayNode metrics = Json.MAPPER.createArrayNode();
    counts.forEach(
        (name, count) -> {
          if (count > 0) {
            line.put(name, count);
            metrics.addObject().put("Name", name).put("Unit", "Count");
          }
        });
    if (!metrics.isEmpty()) {
      line.put("Stack", stack);
      ObjectNode directive =
          line.putObject("_aws").put("Timestamp", nowMs).putArray("CloudWatchMetrics").addObject();
      directive.put("Namespace", "Reprise").putArray("Dimensions").addArray().add("Stack");
      directive.set("Metrics", metrics);
    }
    lines.accept(Json.text(line));
  }
}
