package dev.reprise.core.plan;

/** A good place to end a window, with a strength from 0 to 1. */
public record Boundary(long at, double strength) {}
