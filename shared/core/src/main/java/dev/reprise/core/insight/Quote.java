package dev.reprise.core.insight;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** Words, and the place that they come from or tell of. */
public record Quote(@JsonUnwrapped Place place, String text) {}
