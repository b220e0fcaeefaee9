package dev.reprise.core.document;

import dev.reprise.core.Span;
import org.jspecify.annotations.Nullable;

/**
 * What the user says was said in a span of time.
 *
 * @param channel counted from 0, where channels are heard apart
 * @param heard the model's words that it replaced, and {@code text} the user's, each with the space
 *     before it
 * @param content the start of the content id that it was made for
 */
public record Correction(
    Span span, @Nullable Integer channel, String heard, String text, String content) {
  static String brief(String contentId) {
    return contentId.substring(0, 12);
  }
}
