package dev.reprise.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.aws.Emulator;
import dev.reprise.core.State;
import dev.reprise.core.port.Source;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Presence;
import dev.reprise.core.testing.ToyMedia;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;

/** Whatever events come, and in whatever order, documents end up matching the bucket. */
class BucketEventsTest {
  private static final String KEY = "talk.mp3";
  private static final String CREATED = "eventbridge-created.json";
  private static final String DELETED = "eventbridge-deleted.json";
  private static final byte[] FIRST = ToyMedia.recording(3, 1);
  private static final byte[] SECOND = ToyMedia.recording(3, 2);

  private ToyStack toy = new ToyStack(true);

  private void bridge(String sample, String keyAsSent, Source source) {
    toy.invoke(toy.plan, Samples.bridged(sample, toy.media, keyAsSent, source));
  }

  private String delete(String version) {
    return toy.s3
        .deleteObject(ask -> ask.bucket(toy.media).key(KEY).versionId(version))
        .versionId();
  }

  @Test
  void repeatedEventsComputeAndAnnounceOnce() throws IOException {
    Source source = toy.put(KEY, FIRST);
    bridge(CREATED, KEY, source);
    bridge(CREATED, KEY, source);
    toy.drain();
    toy.notifyOf(KEY);

    toy.assertPublished(KEY, FIRST);
    assertThat(toy.kinds.asks).isNotEmpty().doesNotHaveDuplicates();
    List<JsonNode> announced = toy.announced();
    assertThat(announced).hasSize(1);
    assertThat(announced.get(0).get("detail-type").asText()).isEqualTo("Document Published");
    JsonNode detail = announced.get(0).get("detail");
    assertThat(detail.get("revision").asLong()).isEqualTo(toy.document(KEY).revision());
    assertThat(toy.state().get(detail.get("manifest").asText())).isPresent();
    assertThat(detail.get("copies").valueStream().map(JsonNode::asText))
        .containsExactlyInAnyOrderElementsOf(toy.state().list("published/", null, 10))
        .hasSize(3);
  }

  @Test
  void reorderedAndStaleEventsLeaveTheLatestVersion() throws IOException {
    Source first = toy.put(KEY, FIRST);
    delete(null);
    Source second = toy.put(KEY, SECOND);

    bridge(CREATED, KEY, second);
    bridge(DELETED, KEY, first);
    toy.drain();
    bridge(CREATED, KEY, first);
    toy.drain();

    toy.assertPublished(KEY, SECOND);
    assertThat(toy.document(KEY).revision()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOverwriteInMidRunIsPublishedEvenIfItsEventIsLost(boolean versioned) throws IOException {
    toy = new ToyStack(versioned);
    toy.put(KEY, FIRST);
    toy.kinds.onAsk =
        ask -> {
          if (toy.kinds.asks.size() == 2) {
            toy.put(KEY, SECOND);
          }
        };

    toy.notifyOf(KEY);

    toy.assertPublished(KEY, SECOND);
    assertThat(toy.document(KEY).source().version().equals("null")).isEqualTo(!versioned);
    assertThat(toy.announced()).hasSize(1);
  }

  @Test
  void aDeleteMarkerHidesAndItsRemovalRestoresWithNoWork() throws IOException {
    Source source = toy.put(KEY, FIRST);
    toy.notifyOf(KEY);
    int asks = toy.kinds.asks.size();

    String marker = delete(null);
    bridge(DELETED, KEY, source);
    toy.drain();
    assertThat(toy.document(KEY).visible()).isNull();
    assertThat(toy.state().list("published/", null, 10)).isEmpty();

    delete(marker);
    bridge(DELETED, KEY, source);
    toy.drain();
    toy.assertPublished(KEY, FIRST);
    assertThat(toy.kinds.asks).hasSize(asks);

    delete(source.version());
    toy.notifyOf(KEY);
    assertThat(toy.document(KEY).presence()).isEqualTo(Presence.GONE);
    assertThat(toy.announced())
        .map(event -> event.get("detail-type").asText() + " " + event.at("/detail/revision"))
        .containsExactly(
            "Document Published 1",
            "Document Removed 2",
            "Document Published 3",
            "Document Removed 4");
  }

  @Test
  void nullVersionsOverwriteEachOther() throws IOException {
    Emulator.setVersioning(toy.media, "Suspended");
    for (byte[] bytes : List.of(FIRST, SECOND)) {
      assertThat(toy.put(KEY, bytes).version()).isEqualTo("null");
      toy.notifyOf(KEY);
      toy.assertPublished(KEY, bytes);
    }
  }

  @Test
  void keysKeepTheirSpacesPlusSignsAndScripts() throws IOException {
    List<String> keys = List.of("100% a&b=c?.mp3", "a b+c.mp3", "отчёт/会議 🎙.mp3");
    for (String key : keys) {
      toy.put(key, FIRST);
      toy.notifyOf(key);
      toy.assertPublished(key, FIRST);
    }
    assertThat(toy.names()).isEqualTo(keys);
  }

  @Test
  void aKeyFromEventBridgeIsFoundWhetherOrNotItWasEncoded() {
    Source spaced = toy.put("a b.mp3", FIRST);
    Source plus = toy.put("a+b.mp3", SECOND);

    bridge(CREATED, "a+b.mp3", plus);
    assertThat(toy.names()).containsExactly("a+b.mp3");
    bridge(CREATED, "a+b.mp3", spaced);
    bridge(CREATED, "100%.mp3", toy.put("100%.mp3", FIRST));
    assertThat(toy.names()).containsExactly("100%.mp3", "a b.mp3", "a+b.mp3");
  }

  @Test
  void theCopiesOfAKeyAsLongAsCanBeGoByItsId() {
    String key = "é".repeat(512);
    toy.put(key, FIRST);
    toy.notifyOf(key);
    assertThat(toy.state().get("published-by-id/" + Document.idOf(key) + ".json")).isPresent();
  }

  @Test
  void anArchivedOrEmptyObjectFailsOnceWithItsReason() {
    toy.s3.putObject(
        put -> put.bucket(toy.media).key(KEY).storageClass("GLACIER"),
        RequestBody.fromBytes(FIRST));
    toy.put("empty", new byte[0]);
    toy.notifyOf(KEY);
    toy.notifyOf("empty");

    assertThat(toy.document(KEY).state()).isEqualTo(State.FAILED);
    assertThat(toy.announced())
        .allMatch(event -> event.get("detail-type").asText().equals("Document Failed"))
        .map(event -> event.at("/detail/failure").asText().replaceAll("\\..*", ""))
        .containsExactly("the object is archived", "the file is empty");
  }

  @Test
  void folderMarkersTestEventsAndOtherBucketsAreIgnored() {
    toy.put("folder/", new byte[0]);
    toy.put(KEY, FIRST);
    toy.notifyOf("folder/");
    toy.invoke(toy.plan, Samples.notification("another-bucket", KEY));
    JsonNode reply = toy.invoke(toy.plan, Samples.load("s3-test-through-sqs.json"));

    assertThat(reply.get("batchItemFailures")).isEmpty();
    assertThat(toy.names()).isEmpty();
  }
}
