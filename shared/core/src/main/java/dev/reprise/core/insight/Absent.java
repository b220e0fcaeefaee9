package dev.reprise.core.insight;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** The value of an insight that has nothing to tell, with the reason. That is success. */
public record Absent(String absent) {
  public static @Nullable String reason(JsonNode value) {
    return value.path("absent").textValue();
  }
}
