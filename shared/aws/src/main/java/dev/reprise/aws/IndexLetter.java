package dev.reprise.aws;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.search.IndexTask;

/** The body of a message for the search index's writer. */
public record IndexLetter(int version, IndexTask index) {
  static final int VERSION = 1;

  public static IndexTask read(JsonNode body) {
    if (body.path("version").asInt() != VERSION || !body.at("/index/kind").isTextual()) {
      throw new BadInputException("the message is no task of this version. Delete it");
    }
    return Json.read(body, IndexLetter.class).index();
  }
}
