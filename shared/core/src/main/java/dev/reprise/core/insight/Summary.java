package dev.reprise.core.insight;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code summary} output.
 *
 * @param sentences the document's own that best stand for all of it, in order
 * @param writtenBy the language model that wrote {@code text}. Without one, it is those sentences
 */
public record Summary(
    String text, List<Quote> sentences, List<String> keywords, @Nullable String writtenBy) {}
