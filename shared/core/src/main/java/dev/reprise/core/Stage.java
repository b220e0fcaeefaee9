package dev.reprise.core;

/** The stages of a run. Each is one step, but for derive, which has a step for each depth. */
public enum Stage {
  FETCH,
  PLAN,
  ENRICH,
  DERIVE,
  PUBLISH;

  public static final int FETCH_STEP = 0;
  public static final int PLAN_STEP = 1;
  public static final int ENRICH_STEP = 2;
  public static final int PUBLISH_STEP = 99;

  public static Stage ofStep(int step) {
    return switch (step) {
      case FETCH_STEP -> FETCH;
      case PLAN_STEP -> PLAN;
      case ENRICH_STEP -> ENRICH;
      case PUBLISH_STEP -> PUBLISH;
      default -> DERIVE;
    };
  }
}
