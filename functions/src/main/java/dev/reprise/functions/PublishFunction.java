package dev.reprise.functions;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Stage;
import java.util.Set;

/** Assembles and publishes documents, writes their plain copies, and announces them. */
public final class PublishFunction extends JsonFunction {
  private final Inbox inbox;

  public PublishFunction() {
    this(Wiring.fromEnvironment());
  }

  PublishFunction(Wiring wiring) {
    inbox = new Inbox(wiring);
  }

  @Override
  Object handle(JsonNode event, Context invocation) {
    return inbox.work(event, Shifts.of(invocation, Set.of(Stage.PUBLISH)));
  }
}
