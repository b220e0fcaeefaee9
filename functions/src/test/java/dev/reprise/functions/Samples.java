package dev.reprise.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import com.amazonaws.services.lambda.runtime.serialization.events.LambdaEventSerializers;
import com.amazonaws.services.lambda.runtime.tests.EventLoader;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.port.Source;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;

/** The sample events, read as AWS's own event types, and made to be about a test's resources. */
final class Samples {
  private Samples() {}

  /** Each sample's name tells its type. */
  static String load(String file) {
    if (file.equals("s3-created.json")) {
      return json(EventLoader.loadS3Event(file));
    }
    boolean fromBus = file.matches("schedule.json|eventbridge-\\w+.json");
    return json(fromBus ? EventLoader.loadScheduledEvent(file) : EventLoader.loadSQSEvent(file));
  }

  static String batch(List<String> bodies) {
    SQSEvent batch = EventLoader.loadSQSEvent("enrich.json");
    SQSEvent.SQSMessage sample = batch.getRecords().get(0);
    List<SQSEvent.SQSMessage> messages = new ArrayList<>();
    for (String body : bodies) {
      SQSEvent.SQSMessage message = sample.clone();
      message.setMessageId("message-" + messages.size());
      message.setBody(body);
      messages.add(message);
    }
    batch.setRecords(messages);
    return json(batch);
  }

  /** From S3 itself, which form-encodes the key. */
  static String notification(String bucket, String key) {
    return load("s3-created.json")
        .replace("reprise-media", bucket)
        .replace("lighthouse.ogg", URLEncoder.encode(key, UTF_8));
  }

  static String bridged(String file, String bucket, String keyAsSent, Source source) {
    JsonNode event = Json.read(load(file).replace("reprise-media", bucket), JsonNode.class);
    event
        .withObject("/detail/object")
        .put("key", keyAsSent)
        .put("version-id", source.version())
        .put("etag", source.tag());
    return event.toString();
  }

  @SuppressWarnings("unchecked") // An object's class is that of its type.
  private static <T> String json(T event) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    LambdaEventSerializers.serializerFor(
            (Class<T>) event.getClass(), Samples.class.getClassLoader())
        .toJson(event, out);
    return out.toString(UTF_8);
  }
}
