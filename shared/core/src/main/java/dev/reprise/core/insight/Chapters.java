package dev.reprise.core.insight;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code chapters} output. They cover the document, without gaps.
 *
 * @param writtenBy the language model that wrote the titles, if one did
 */
public record Chapters(List<Chapter> chapters, @Nullable String writtenBy) {
  /** {@code gist} is the sentence of its own that best stands for it. */
  public record Chapter(
      @JsonUnwrapped Place place, String title, Quote gist, List<String> keywords) {}
}
