package dev.reprise.aws;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.Task;

/**
 * The body of a message in a work queue.
 *
 * @param hops how many messages led to this one, since an event, a command or an audit
 */
public record Letter(int version, int hops, Task task) {
  static final int VERSION = 1;

  /**
   * The stack turns off Lambda's own guard against loops, which stops at 16. A real chain takes a
   * hop for each stage, wait and deadline; past this bound, the audit begins a new one.
   */
  private static final int MAX_HOPS = 500;

  /** Whether a message is one of these, rather than a notification. */
  public static boolean isOne(JsonNode body) {
    return body.has("task");
  }

  public static Letter read(JsonNode body) {
    if (body.path("version").asInt() != VERSION || !body.at("/task/document").isTextual()) {
      throw new BadInputException("the message is no task of this version. Delete it");
    }
    Letter letter = Json.read(body, Letter.class);
    if (letter.hops() > MAX_HOPS) {
      throw new BadInputException(
          "document %s has gone through %s messages in a row. See `reprise status` on it"
              .formatted(letter.task().document(), MAX_HOPS));
    }
    return letter;
  }
}
