package dev.reprise.core.insight;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a question.
 *
 * @param text cites moments by their numbers, in square brackets. Null if no model was asked
 * @param writtenBy that model's name
 * @param moments all that the model was shown, best first
 * @param notes what the user should know of this answer, a line each
 */
public record Answer(
    @Nullable String text, @Nullable String writtenBy, List<Moment> moments, List<String> notes) {
  /** {@code id} and {@code name} are its document's. */
  public record Moment(
      int number, boolean cited, String id, String name, @JsonUnwrapped Place place, String text) {}
}
