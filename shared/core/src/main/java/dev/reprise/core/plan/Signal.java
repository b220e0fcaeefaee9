package dev.reprise.core.plan;

import java.util.List;

/** What one detector found in a whole source, in order, and its share of the fused strength. */
public record Signal(String detector, double weight, List<Boundary> boundaries) {}
