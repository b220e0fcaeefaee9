package dev.reprise.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.aws.Stack;
import dev.reprise.aws.Watched;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.state.Document;
import java.net.URLDecoder;
import java.util.List;
import java.util.stream.Stream;

/** Finds the keys that an event from S3 is about. What happened to them is asked of S3 itself. */
final class Notifications {
  private final Stack stack;
  private final Watched watched;

  Notifications(Stack stack) {
    this.stack = stack;
    watched = stack.settings().watched();
  }

  /** Only those that the stack watches; none for a test event. */
  List<String> keys(JsonNode event) {
    if (event.path("Event").asText().equals("s3:TestEvent")) {
      return List.of();
    }
    if (event.path("source").asText().equals("aws.s3")) {
      return isOurs(event.path("detail")) ? bridgedKeys(event.at("/detail/object")) : List.of();
    }
    if (!event.at("/Records/0/s3").isObject()) {
      throw new BadInputException("the message is neither a task nor an event from S3. Delete it");
    }
    return event
        .path("Records")
        .valueStream()
        .map(notification -> notification.path("s3"))
        .filter(this::isOurs)
        .map(s3 -> URLDecoder.decode(s3.at("/object/key").asText(), UTF_8))
        .filter(watched::includes)
        .distinct()
        .toList();
  }

  private boolean isOurs(JsonNode about) {
    return about.at("/bucket/name").asText().equals(watched.bucket());
  }

  /**
   * S3's own notifications form-encode a key, and accounts differ on whether EventBridge's do. So
   * "a+b" may mean "a b". A reading counts if it has the event's version, or already a document.
   */
  private List<String> bridgedKeys(JsonNode object) {
    String key = object.path("key").asText();
    List<String> readings = Stream.of(key, decodedIfItCanBe(key)).distinct().toList();
    return readings.stream()
        .filter(watched::includes)
        .filter(reading -> readings.size() == 1 || isMeant(reading, object))
        .toList();
  }

  private boolean isMeant(String key, JsonNode object) {
    return stack.engine().reader().document(Document.idOf(key)).isPresent()
        || stack
            .bucket()
            .current(key)
            .filter(source -> source.version().equals(object.path("version-id").asText("null")))
            .filter(source -> source.tag().equals(object.path("etag").asText(source.tag())))
            .isPresent();
  }

  private static String decodedIfItCanBe(String key) {
    try {
      return URLDecoder.decode(key, UTF_8);
    } catch (IllegalArgumentException strayPercentSign) {
      return key;
    }
  }
}
