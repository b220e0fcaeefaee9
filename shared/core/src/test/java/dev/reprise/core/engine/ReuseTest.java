package dev.reprise.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Digests;
import dev.reprise.core.Span;
import dev.reprise.core.Stage;
import dev.reprise.core.State;
import dev.reprise.core.Times;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Token;
import dev.reprise.core.plan.Plan;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Finished work is never done twice. */
class ReuseTest {
  private static final byte[] TALK = ToyMedia.recording(12, 1);

  private final World world = new World();

  @Test
  void publishesEachWindowOnceAndDropsTheCheckpoints() {
    String id = world.publish("talk", TALK);

    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThat(world.open(id).plan().windows()).hasSize(12);
    assertThat(world.kinds.asks).hasSize(24).doesNotHaveDuplicates();
    assertThat(world.status(id).counts().accepted())
        .isEqualTo(Map.of("transcribe", 12L, "embed", 12L));
    assertThat(world.store.keysWith("checkpoint")).isEmpty();
    assertThat(world.catalog.rows(id)).hasSize(1);
    assertThat(world.changes).hasSize(1);
  }

  @Test
  void theContentIdHashesTheHashOfEachBlock() {
    byte[] text = "word ".repeat(2_000_000).getBytes(UTF_8);
    world.files.put("long.txt", text);
    String id = world.add("long.txt", "outputs: {speech: {kind: transcribe}}");

    MessageDigest expected = Digests.sha256();
    expected.update(Digests.sha256().digest(Arrays.copyOf(text, 8 << 20)));
    expected.update(Digests.sha256().digest(Arrays.copyOfRange(text, 8 << 20, text.length)));
    assertThat(world.open(id).manifest().content().id()).isEqualTo(Digests.hex(expected));
  }

  @Test
  void addingAgainChangesNothing() {
    String id = world.publish("talk", TALK);
    Document before = world.document(id);
    world.files.bytesRead = 0;
    world.add("talk", Request.DEFAULT);

    assertThat(world.document(id)).isEqualTo(before);
    assertThat(world.files.bytesRead).isZero();
  }

  @Test
  void aTouchedFileIsHashedButNotEnrichedAgain() {
    world.publish("talk", TALK);
    world.media.decoded.clear();
    String id = world.publish("talk", TALK);

    assertThat(world.kinds.asks).hasSize(24);
    assertThat(world.media.decoded).isEmpty();
    assertThat(world.open(id).manifest().source().version()).isEqualTo("v2");
  }

  @Test
  void aCopyComputesNothingAndOwnsItsResults() {
    String first = world.publish("talk", TALK);
    String copy = world.publish("copy", TALK);
    world.store.delete(world.store.keysWith(first));

    assertThat(world.kinds.asks).hasSize(24);
    assertThat(world.results(copy)).isEqualTo(World.undisturbed(TALK));
  }

  @Test
  void copiesAddedTogetherAreComputedOnce() {
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      world.files.put("copy" + i, TALK);
      ids.add(world.engine.add("copy" + i, Request.DEFAULT));
    }
    world.drain();

    assertThat(world.kinds.asks).hasSize(24);
    assertThat(ids)
        .allSatisfy(id -> assertThat(world.status(id).state()).isEqualTo(State.COMPLETED));
  }

  @Test
  void aFileRenamedHalfWayKeepsWhatWasCommitted() {
    world.dieAtAsk(5);
    world.publish("talk", TALK);
    world.files.plugIn("renamed", world.files.unplug("talk"));
    String id = world.add("renamed", Request.DEFAULT);

    assertThat(world.kinds.asks).hasSize(24 + 1);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
  }

  @Test
  void twoFilesOfOneNameStayApart() {
    String one = world.publish("a/talk", TALK);
    String other = world.publish("b/talk", ToyMedia.recording(2, 2));

    assertThat(world.results(one)).isNotEqualTo(world.results(other));
    assertThatThrownBy(() -> world.engine.reader().find("talk", "/here/talk"))
        .hasMessageContaining("fits 2 documents");
    assertThat(world.engine.reader().find(other.substring(0, 6), "/here/x")).isEqualTo(other);
  }

  @Test
  void aChangedModelRecomputesItsOutputAndItsReadersAlone() {
    world.files.put("talk", TALK);
    String id = world.add("talk", new Request(null, List.of("second"), null));
    Plan plan = world.open(id).plan();
    world.kinds.asks.clear();
    world.files.bytesRead = 0;

    world.kinds.generations.put("toy/mind", "mind2");
    world.add("talk", Request.DEFAULT);
    assertThat(world.kinds.asks)
        .hasSize(12)
        .allMatch(ask -> ask.model().generation().equals("mind2"));
    assertThat(world.files.bytesRead).isZero();

    world.kinds.asks.clear();
    world.kinds.generations.put("toy/ear", "ear2");
    world.add("talk", Request.DEFAULT);
    assertThat(world.kinds.asks)
        .hasSize(24)
        .noneMatch(ask -> ask.model().name().equals("toy/other-ear"));
    assertThat(world.open(id).plan().windows()).isEqualTo(plan.windows());
  }

  @Test
  void aChangeOfPresentationRecomputesOnlyTheReaders() {
    String id = world.publish("talk", TALK);
    world.add("talk", ToyKinds.RECIPE.replace("toy/ear}", "toy/ear, shout: yes}"));

    assertThat(world.kinds.asked("transcribe")).isEqualTo(12);
    assertThat(world.kinds.asked("embed")).isEqualTo(24);
    assertThat(Token.line(world.open(id).spoken(Span.ALL))).endsWith("!");

    world.add("talk", ToyKinds.RECIPE);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.kinds.asked("transcribe")).isEqualTo(12);
  }

  @Test
  void aPolicyChangeKeepsTheSpansThatItLeavesAlone() {
    String id = world.publish("talk", TALK);
    String planId = world.open(id).plan().id();
    world.add("talk", ToyKinds.RECIPE + "windows: {min: 12s}");

    assertThat(world.open(id).plan().id()).isNotEqualTo(planId);
    assertThat(world.kinds.asks).hasSize(24);
  }

  @Test
  void anOutputSplitsWindowsThatAreTooLongForIt() {
    world.files.put("talk", TALK);
    String id = world.add("talk", "{windows: {max: 90s}, outputs: {speech: {kind: transcribe}}}");

    List<PublishedDocument.Result> speech = world.results(id).get("speech");
    assertThat(speech)
        .extracting(result -> result.ordinal() + "." + result.subIndex())
        .startsWith("0.0", "0.1", "0.2", "1.0");
    assertThat(speech)
        .extracting(PublishedDocument.Result::span)
        .isEqualTo(
            World.undisturbed(TALK).get("speech").stream()
                .map(PublishedDocument.Result::span)
                .toList());
  }

  @Test
  void outputsShareOneDecodeOfEachWindow() {
    world.files.put("talk", TALK);
    world.add("talk", new Request(null, List.of("second"), null));

    assertThat(world.media.decoded.stream().filter(span -> span.length() == 30 * Times.SECOND_NS))
        .hasSize(12);
  }

  @Test
  void anotherAudioTrackIsHeardAfreshAndRemembered() {
    String id = world.publish("talk", TALK);
    world.add("talk", new Request(null, List.of(), null, 2));
    assertThat(world.kinds.asked("transcribe")).isEqualTo(24);

    world.add("talk", Request.DEFAULT);
    world.files.put("copy", TALK);
    world.add("copy", new Request(null, List.of(), null, 2));

    assertThat(world.document(id).blueprint().selection().audioTrack()).isEqualTo(2);
    assertThat(world.kinds.asked("transcribe")).isEqualTo(24);
  }

  @Test
  void noFlagDropsResultsButARecipeDoes() {
    world.files.put("talk", TALK);
    String id = world.add("talk", new Request(null, List.of(), List.of("speech")));
    assertThat(world.results(id)).containsOnlyKeys("speech");

    world.add("talk", new Request(null, List.of(), List.of("Meaning")));
    world.add("talk", new Request(null, List.of(), List.of("second")));
    assertThat(world.results(id)).containsOnlyKeys("speech", "meaning", "second");
    assertThat(world.kinds.asks).hasSize(36);

    world.add("talk", "outputs: {speech: {kind: transcribe}}");
    world.add("talk", Request.DEFAULT);
    assertThat(world.results(id)).containsOnlyKeys("speech", "second");
    assertThat(world.kinds.asks).hasSize(36);
  }

  @Test
  void bytesGrowInStepWithTheSourceAndAssemblyReadsEachBodyOnce() {
    World longer = new World();
    world.publish("talk", ToyMedia.recording(100, 1));
    longer.files.put("talk", ToyMedia.recording(1000, 1));
    longer.engine.add("talk", Request.DEFAULT);
    Shift allButPublish =
        new Shift("w", Long.MAX_VALUE, Long.MAX_VALUE, EnumSet.range(Stage.FETCH, Stage.DERIVE));
    while (longer.queue.getFirst().stage() != Stage.PUBLISH) {
      longer.engine.work(longer.queue.removeFirst(), false, allButPublish);
    }
    longer.store.reads.clear();
    longer.drain();

    assertThat(longer.store.bytesWritten).isLessThan(world.store.bytesWritten * 11);
    assertThat(longer.store.reads)
        .anyMatch(key -> key.contains("checkpoint"))
        .doesNotHaveDuplicates();
    assertThat(longer.store.keysWith("/part-")).hasSize(2 * 16);
  }
}
