package dev.reprise.functions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.aws.Letter;
import dev.reprise.aws.Stack;
import dev.reprise.core.Json;
import dev.reprise.core.engine.Shift;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Works a batch from SQS, and tells Lambda which of its messages must come again. */
final class Inbox {
  private static final long FIRST_BACK_OFF_S = 5;
  private static final long LONGEST_BACK_OFF_S = 900;
  private static final Duration CLOCK_SKEW = Duration.ofSeconds(3);

  private final Stack stack;
  private final Log log;
  private final BiConsumer<JsonNode, Shift> others;

  /** For a queue that holds only tasks. */
  Inbox(Wiring wiring) {
    this(
        wiring,
        (body, shift) -> {
          throw new BadInputException("the message is no task. Delete it");
        });
  }

  /** {@code others} takes the messages that are not tasks. */
  Inbox(Wiring wiring, BiConsumer<JsonNode, Shift> others) {
    stack = wiring.stack();
    log = wiring.log();
    this.others = others;
  }

  static boolean isBatch(JsonNode event) {
    return event.at("/Records/0/eventSource").asText().equals("aws:sqs");
  }

  /** The reply that {@code ReportBatchItemFailures} expects. */
  JsonNode work(JsonNode batch, Shift shift) {
    ObjectNode reply = Json.MAPPER.createObjectNode();
    ArrayNode again = reply.putArray("batchItemFailures");
    boolean first = true;
    for (JsonNode message : batch.path("Records")) {
      boolean inTime = first || System.currentTimeMillis() < shift.stopByMs();
      first = false;
      if (!inTime || !workOne(message, shift)) {
        again.addObject().put("itemIdentifier", message.path("messageId").asText());
        bringBack(message, backOff(deliveries(message)));
      }
    }
    return reply;
  }

  /**
   * Gives all of a batch's bodies to one call. If that fails, or may have run out of time before,
   * they go one by one, so that one message cannot take the others with it.
   */
  JsonNode workTogether(JsonNode batch, Shift shift, Consumer<List<JsonNode>> all) {
    List<JsonNode> messages = batch.path("Records").valueStream().toList();
    // Nothing else leaves a FIFO group until these have come back.
    messages.forEach(message -> bringBackIfKilled(message, shift));
    if (messages.size() > 1 && messages.stream().allMatch(message -> deliveries(message) == 1)) {
      try {
        all.accept(messages.stream().map(Inbox::body).toList());
        return Json.tree(Map.of("batchItemFailures", List.of()));
      } catch (RuntimeException e) {
        log.write("batch taken apart", Map.of("reason", Reasons.of(e)), Map.of());
      }
    }
    return work(batch, shift);
  }

  private static JsonNode body(JsonNode message) {
    return Json.read(message.path("body").asText(), JsonNode.class);
  }

  private boolean workOne(JsonNode message, Shift shift) {
    try {
      JsonNode body = body(message);
      if (Letter.isOne(body)) {
        workTask(Letter.read(body), message, shift);
      } else {
        others.accept(body, shift);
      }
      return true;
    } catch (RuntimeException e) {
      log.failed(message.path("messageId").asText(), deliveries(message), e);
      return false;
    }
  }

  private void workTask(Letter letter, JsonNode message, Shift shift) {
    long startMs = System.currentTimeMillis();
    if (letter.task().lane() != null) {
      bringBackIfKilled(message, shift);
    }
    stack.queue().continueFrom(letter.hops());
    stack.engine().work(letter.task(), deliveries(message) > 1, shift);
    log.write(
        "worked",
        Map.of(
            "task", letter.task(),
            "request", shift.worker(),
            "duration_ms", System.currentTimeMillis() - startMs),
        Map.of());
  }

  /**
   * At this invocation's deadline: long before the queue's own timeout, which allows for
   * throttling.
   */
  private void bringBackIfKilled(JsonNode message, Shift shift) {
    bringBack(
        message, Duration.ofMillis(shift.endMs() - System.currentTimeMillis()).plus(CLOCK_SKEW));
  }

  private static int deliveries(JsonNode message) {
    return Math.max(1, message.at("/attributes/ApproximateReceiveCount").asInt());
  }

  /** The twelve deliveries that the template allows span more than an hour. */
  private static Duration backOff(int deliveries) {
    long seconds = Math.min(LONGEST_BACK_OFF_S, FIRST_BACK_OFF_S << Math.min(deliveries - 1, 10));
    return Duration.ofSeconds(seconds + ThreadLocalRandom.current().nextLong(seconds / 4 + 1));
  }

  private void bringBack(JsonNode message, Duration after) {
    try {
      stack
          .queue()
          .bringBack(
              message.path("eventSourceARN").asText(),
              message.path("receiptHandle").asText(),
              after);
    } catch (OutageException e) {
      // It still comes back, after the queue's own timeout.
      log.write("message not put off", Map.of("reason", Reasons.of(e)), Map.of());
    }
  }
}
