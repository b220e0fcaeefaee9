package dev.reprise.core.insight;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

/** The value of a {@code names} output, for a window or for all of them. */
public record Mentions(List<Mention> mentions) {
  /** The default model's types are person, organisation, place and other. */
  public record Mention(@JsonUnwrapped Place place, String name, String type, double score) {}
}
