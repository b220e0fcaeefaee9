package dev.reprise.functions;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.aws.IndexLetter;
import dev.reprise.core.Stage;
import dev.reprise.core.engine.Shift;
import dev.reprise.core.search.IndexTask;
import dev.reprise.search.StoredIndexWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Assembles and publishes documents, writes their plain copies, announces them, and writes the
 * search index.
 */
public final class PublishFunction extends JsonFunction {
  private final Inbox inbox;
  private final Log log;
  private final StoredIndexWriter index;

  public PublishFunction() {
    this(Wiring.fromEnvironment(), Path.of(System.getProperty("java.io.tmpdir"), "index"));
  }

  PublishFunction(Wiring wiring, Path scratch) {
    log = wiring.log();
    index = new StoredIndexWriter(wiring.stack().indexPorts(), scratch);
    inbox = new Inbox(wiring, (body, shift) -> index(List.of(body)));
  }

  @Override
  Object handle(JsonNode event, Context invocation) {
    Shift shift = Shifts.of(invocation, Set.of(Stage.PUBLISH));
    return event.at("/Records/0/eventSourceARN").asText().endsWith(".fifo")
        ? inbox.workTogether(event, shift, this::index)
        : inbox.work(event, shift);
  }

  private void index(List<JsonNode> bodies) {
    long startMs = System.currentTimeMillis();
    List<IndexTask> tasks = bodies.stream().map(IndexLetter::read).toList();
    index.work(tasks);
    log.write(
        "indexed",
        Map.of("tasks", tasks, "duration_ms", System.currentTimeMillis() - startMs),
        Map.of());
  }
}
