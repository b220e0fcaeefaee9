package dev.reprise.core.state;

import dev.reprise.core.port.Source;
import dev.reprise.core.recipe.Blueprint;

/** The pointer to a published document, with what it was made from. */
public record Publication(
    Ref manifest,
    Source source,
    Blueprint blueprint,
    Content content,
    PlanRef plan,
    Health health) {
  /** Whether the outputs have gaps. */
  public enum Health {
    WHOLE,
    /** An optional output has. */
    DEGRADED,
    /** A required output has. */
    FAILED
  }
}
