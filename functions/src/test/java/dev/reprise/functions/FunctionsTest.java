package dev.reprise.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.aws.Emulator;
import dev.reprise.core.Json;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.testing.ToyMedia;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.sqs.SqsClient;

class FunctionsTest {
  private static final String KEY = "lighthouse.ogg";
  private static final byte[] RECORDING = ToyMedia.recording(3, 1);

  private final ToyStack toy = new ToyStack(true);

  private String sample(String file) {
    return Samples.load(file).replace("reprise-media", toy.media);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s3-created.json",
        "s3-created-through-sqs.json",
        "eventbridge-created.json",
        "eventbridge-created-through-sqs.json"
      })
  void theSamplesAloneTakeAShortSourceThroughThreeInvocations(String file) throws IOException {
    toy.put(KEY, RECORDING);
    toy.invoke(toy.plan, sample(file));
    toy.invoke(toy.enrich, sample("enrich.json"));
    toy.invoke(toy.publish, sample("publish.json"));
    toy.assertPublished(KEY, RECORDING);
  }

  @Test
  void aRequestThatFailsIsCountedForTheAlarm() {
    List<String> lines = new ArrayList<>();

    new Log("stack", lines::add).faulted(new OutageException("the catalog is away"));

    assertThat(lines)
        .singleElement()
        .asString()
        .contains("\"Name\":\"RequestsFailed\"", "\"RequestsFailed\":1");
  }

  @Test
  void badMessagesFailAlone() {
    toy.put(KEY, RECORDING);
    List<String> bodies =
        List.of("not json", "{\"task\": 7}", Samples.notification(toy.media, KEY), "[]", "");

    JsonNode reply = toy.invoke(toy.plan, Samples.batch(bodies));

    assertThat(reply.findValuesAsText("itemIdentifier"))
        .containsExactly("message-0", "message-1", "message-3", "message-4");
    assertThat(toy.names()).containsExactly(KEY);
    JsonNode metric = toy.logged("message failed").get(0);
    assertThat(metric.at("/_aws/CloudWatchMetrics/0/Metrics/0/Name").asText())
        .isEqualTo("MessagesFailed");
    assertThat(metric.get("MessagesFailed").asInt()).isEqualTo(1);
  }

  @Test
  void anUploadChoosesItsAudioTrack() {
    toy.s3.putObject(
        put -> put.bucket(toy.media).key(KEY).metadata(Map.of("reprise-audio-track", "2")),
        RequestBody.fromBytes(RECORDING));
    toy.notifyOf(KEY);

    assertThat(toy.document(KEY).published().blueprint().selection().audioTrack()).isEqualTo(2);
  }

  @Test
  void mangledMessagesFailAloneAndMakeNoDocument() {
    Random random = new Random(1);
    List<String> whole =
        List.of(
            sample("s3-created.json"),
            sample("eventbridge-created.json"),
            Json.read(sample("enrich.json"), JsonNode.class).at("/Records/0/body").asText());
    List<String> values =
        List.of("null", "[]", "{}", "-1", "1e99", "\"\"", "\"%\"", "\"../\\u0000\"");
    List<String> bodies = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      JsonNode body = Json.read(whole.get(i % whole.size()), JsonNode.class);
      List<String> read =
          Stream.of(
                  "Records",
                  "s3",
                  "detail",
                  "bucket",
                  "name",
                  "object",
                  "key",
                  "version",
                  "hops",
                  "task",
                  "document",
                  "stage",
                  "lane")
              .filter(key -> body.findParent(key) != null)
              .toList();
      String key = read.get(random.nextInt(read.size()));
      ((ObjectNode) body.findParent(key))
          .set(key, Json.read(values.get(random.nextInt(values.size())), JsonNode.class));
      bodies.add(body.toString());
    }
    toy.put("good", RECORDING);
    bodies.add(Samples.notification(toy.media, "good"));

    JsonNode reply = toy.invoke(toy.plan, Samples.batch(bodies));

    assertThat(reply.findValuesAsText("itemIdentifier")).isNotEmpty().doesNotContain("message-120");
    assertThat(toy.names()).containsExactly("good");
  }

  @Test
  void aMessageThatMetAnOutageIsGivenAShorterWait() throws InterruptedException {
    String queue = toy.settings.queues().enrich();
    SqsClient sqs = Emulator.clients().sqs();
    toy.put(KEY, RECORDING);
    toy.invoke(toy.plan, sample("s3-created.json"));
    var message =
        sqs.receiveMessage(ask -> ask.queueUrl(queue).visibilityTimeout(3600)).messages().get(0);
    JsonNode batch = Json.read(Samples.batch(List.of(message.body())), JsonNode.class);
    batch
        .withObject("/Records/0")
        .put("eventSourceARN", Emulator.arn(queue))
        .put("receiptHandle", message.receiptHandle());
    toy.kinds.onAsk =
        ask -> {
          throw new OutageException("down");
        };

    assertThat(toy.invoke(toy.enrich, batch.toString()).get("batchItemFailures")).hasSize(1);

    // The first wait is at most 6 s. A long poll could itself run out on a busy machine.
    Thread.sleep(6100);
    assertThat(Emulator.take(queue))
        .extracting(again -> again.messageId())
        .containsExactly(message.messageId());
  }

  @Test
  void withNoTimeToSpareEachInvocationStillGetsOn() throws IOException {
    byte[] recording = ToyMedia.recording(7, 1);
    toy.remainingMs = 10_000;
    toy.put(KEY, recording);
    toy.notifyOf(KEY);

    toy.assertPublished(KEY, recording);
    assertThat(toy.kinds.asks).doesNotHaveDuplicates();
    assertThat(toy.logged("worked"))
        .filteredOn(line -> line.at("/task/stage").asText().equals("enrich"))
        .hasSizeGreaterThan(1);
  }

  @Test
  void theAuditTakesInAnUploadWhoseEventWasLost() throws IOException {
    toy.put(KEY, RECORDING);
    toy.stack.engine().operator().backfill();

    toy.invoke(toy.audit, sample("schedule.json"));
    toy.drain();

    toy.assertPublished(KEY, RECORDING);
    assertThat(toy.logged("audited").get(0).get("Reconciled").asInt()).isEqualTo(1);
  }
}
