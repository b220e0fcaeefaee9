package dev.reprise.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.aws.Emulator;
import dev.reprise.aws.S3Store;
import dev.reprise.aws.Stack;
import dev.reprise.aws.StackSettings;
import dev.reprise.aws.Watched;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.export.Format;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Source;
import dev.reprise.core.search.Embedder;
import dev.reprise.core.state.Document;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import dev.reprise.search.StoredIndex;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.s3.S3Client;

/** The real handlers and adapters on an emulator, with cheap outputs. A test plays Lambda. */
final class ToyStack {
  /** The toy outputs' vectors are empty. */
  private static final Embedder NO_MODELS =
      new Embedder() {
        @Override
        public float[] ofText(Model model, String text) {
          return new float[0];
        }

        @Override
        public float[] ofPicture(Model model, byte[] file) {
          return new float[0];
        }
      };

  final S3Client s3 = Emulator.clients().s3();
  final ToyKinds kinds = new ToyKinds();
  final List<JsonNode> log = new ArrayList<>();
  final String media;
  final StackSettings settings;
  final Stack stack;
  final PlanFunction plan;
  final EnrichFunction enrich;
  final PublishFunction publish;
  final AuditFunction audit;
  int remainingMs = 600_000;

  private final String announcements = Emulator.newQueue();

  ToyStack(boolean versioned) {
    media = Emulator.newBucket(versioned);
    settings =
        new StackSettings(
            "stack-" + media,
            new Watched(media, "", ""),
            Emulator.newBucket(false),
            Emulator.newTable(),
            Emulator.newQueues(),
            2,
            0,
            1);
    Log lines = new Log(settings.name(), line -> log.add(Json.read(line, JsonNode.class)));
    stack =
        new Stack(
            Emulator.clients(),
            settings,
            kinds.toolbox(),
            new ToyMedia(),
            lines,
            ports -> new StoredIndex(ports, NO_MODELS));
    Wiring wiring = new Wiring(stack, lines);
    plan = new PlanFunction(wiring);
    enrich = new EnrichFunction(wiring);
    publish = new PublishFunction(wiring, Path.of("target", "index-" + media));
    audit = new AuditFunction(wiring);
    listen();
  }

  private void listen() {
    String pattern =
        Json.text(
            Map.of(
                "source", List.of("reprise"), "detail", Map.of("stack", List.of(settings.name()))));
    EventBridgeClient bus = Emulator.clients().events();
    bus.putRule(rule -> rule.name(media).eventPattern(pattern));
    bus.putTargets(
        put -> put.rule(media).targets(target -> target.id("a").arn(Emulator.arn(announcements))));
  }

  Source put(String key, byte[] bytes) {
    s3.putObject(put -> put.bucket(media).key(key), RequestBody.fromBytes(bytes));
    return stack.bucket().current(key).orElseThrow();
  }

  JsonNode invoke(JsonFunction function, String event) {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    try {
      function.handleRequest(
          new ByteArrayInputStream(event.getBytes(UTF_8)), reply, new Invocation(remainingMs));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Json.read(reply.toByteArray(), JsonNode.class);
  }

  /** Sends the plan function a notification, and works whatever follows. */
  void notifyOf(String key) {
    invoke(plan, Samples.notification(media, key));
    drain();
  }

  void drain() {
    StackSettings.Queues queues = settings.queues();
    boolean busy = true;
    while (busy) {
      busy =
          deliver(queues.enrich(), enrich)
              || deliver(queues.publish(), publish)
              || deliver(queues.plan(), plan)
              || deliver(queues.background(), enrich)
              || deliverToIndex();
    }
  }

  /** As one batch. */
  boolean deliverToIndex() {
    String queue = settings.queues().index();
    List<String> bodies = Emulator.take(queue).stream().map(message -> message.body()).toList();
    if (!bodies.isEmpty()) {
      assertThat(invoke(publish, indexBatch(bodies)).get("batchItemFailures"))
          .as("%s", logged("message failed"))
          .isEmpty();
    }
    return !bodies.isEmpty();
  }

  static String indexBatch(List<String> bodies) {
    JsonNode batch = Json.read(Samples.batch(bodies), JsonNode.class);
    batch
        .get("Records")
        .forEach(
            message ->
                ((ObjectNode) message).put("eventSourceARN", "arn:aws:sqs:us-east-1:1:index.fifo"));
    return Json.text(batch);
  }

  private boolean deliver(String queue, JsonFunction function) {
    List<String> bodies = Emulator.take(queue).stream().map(message -> message.body()).toList();
    for (String body : bodies) {
      JsonNode reply = invoke(function, Samples.batch(List.of(body)));
      assertThat(reply.get("batchItemFailures")).as("%s", logged("message failed")).isEmpty();
    }
    return !bodies.isEmpty();
  }

  List<JsonNode> logged(String event) {
    return log.stream().filter(line -> line.get("event").asText().equals(event)).toList();
  }

  Document document(String key) {
    return stack.engine().reader().document(Document.idOf(key)).orElseThrow();
  }

  List<String> names() {
    return stack.engine().reader().listings().map(Catalog.Listing::name).toList();
  }

  S3Store state() {
    return new S3Store(Emulator.clients(), settings.stateBucket());
  }

  /** Those since this was last asked. */
  List<JsonNode> announced() {
    return Emulator.take(announcements).stream()
        .map(message -> Json.read(message.body(), JsonNode.class))
        .toList();
  }

  /** Holds the plain copy to what the engine publishes for these bytes, in memory. */
  void assertPublished(String key, byte[] bytes) throws IOException {
    World world = new World();
    String expected = Format.VTT.text(world.open(world.publish("reference", bytes)), Span.ALL);
    assertThat(document(key).state()).isEqualTo(State.COMPLETED);
    assertThat(state().get("published/" + key + ".vtt").orElseThrow())
        .asString(UTF_8)
        .contains("-->")
        .isEqualTo(expected);
  }
}
