package dev.reprise.functions;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.engine.Shift;
import dev.reprise.core.port.Task;
import java.util.Map;
import java.util.Set;

/** Takes in events from the bucket, and queues the lanes that come next. It reads no media. */
public final class PlanFunction extends JsonFunction {
  private final Wiring wiring;
  private final Notifications notifications;
  private final Inbox inbox;

  public PlanFunction() {
    this(Wiring.fromEnvironment());
  }

  PlanFunction(Wiring wiring) {
    this.wiring = wiring;
    notifications = new Notifications(wiring.stack());
    inbox = new Inbox(wiring, this::notice);
  }

  /** An event that did not come through SQS fails by throwing, and Lambda sends it again. */
  @Override
  Object handle(JsonNode event, Context invocation) {
    Shift shift = Shifts.of(invocation, Set.of());
    if (Inbox.isBatch(event)) {
      return inbox.work(event, shift);
    }
    notice(event, shift);
    return Map.of();
  }

  private void notice(JsonNode event, Shift shift) {
    Engine engine = wiring.stack().engine();
    wiring.stack().queue().continueFrom(0);
    for (String key : notifications.keys(event)) {
      engine
          .notice(key)
          .ifPresent(
              id -> {
                wiring.log().write("noticed", Map.of("document", id, "name", key), Map.of());
                // Any event may be a repeat, whatever its message's count says.
                engine.work(Task.advance(id), /* repeated= */ true, shift);
              });
    }
  }
}
