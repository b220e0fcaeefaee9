package dev.reprise.functions;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Stage;
import java.util.EnumSet;
import java.util.Set;

/** Works lanes. A short source goes from fetch to derive in one invocation. */
public final class EnrichFunction extends JsonFunction {
  private static final Set<Stage> STAGES = EnumSet.range(Stage.FETCH, Stage.DERIVE);

  private final Inbox inbox;

  public EnrichFunction() {
    this(Wiring.fromEnvironment());
  }

  EnrichFunction(Wiring wiring) {
    inbox = new Inbox(wiring);
  }

  @Override
  Object handle(JsonNode event, Context invocation) {
    return inbox.work(event, Shifts.of(invocation, STAGES));
  }
}
