package dev.reprise.core.insight;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

/**
 * The value of a {@code sentiment} output, for a window or for all of them. A score runs from -1,
 * surely negative, to 1.
 */
public record Sentiment(double mean, List<Scored> passages) {
  /** One passage. */
  public record Scored(@JsonUnwrapped Place place, String text, double score) {}

  public static Sentiment of(List<Scored> passages) {
    double mean = passages.stream().mapToDouble(Scored::score).average().orElse(0);
    return new Sentiment(Math.round(mean * 1e4) / 1e4, passages);
  }
}
