package dev.reprise.core.state;

/** A stored plan, with what can be known of it unopened. */
public record PlanRef(String id, int windows, Ref ref) {}
