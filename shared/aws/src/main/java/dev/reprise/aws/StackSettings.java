package dev.reprise.aws;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.RefusedException;

/** The names of a stack's resources, and its parameters. */
public record StackSettings(
    String name,
    Watched watched,
    String stateBucket,
    String table,
    Queues queues,
    int concurrency,
    double dailyCapHours,
    int graceDays) {

  /** The queues' URLs. */
  public record Queues(
      String plan, String enrich, String publish, String background, String index) {}

  /**
   * Reads the one line of JSON that the template gives to every function, and to the command line
   * as an output.
   */
  public static StackSettings parse(String json) {
    JsonNode settings = Json.read(json, JsonNode.class);
    if (settings.path("version").asInt() != 1) {
      throw new RefusedException(
          "the stack was deployed by another version of Reprise. Use that one, or deploy again");
    }
    return Json.read(settings, StackSettings.class);
  }
}
