package dev.reprise.core.output;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Span;

/** An accepted value of another output, in the window that a derived output is working on. */
public record Input(String kind, Span span, JsonNode value) {}
