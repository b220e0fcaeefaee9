package dev.reprise.core.document;

import dev.reprise.core.Span;
import org.jspecify.annotations.Nullable;

/**
 * What the user has typed for a span of time.
 *
 * @param speaker counted from 1. It is needed only where channels are heard apart
 */
public record Typed(Span span, @Nullable Integer speaker, String text) {}
