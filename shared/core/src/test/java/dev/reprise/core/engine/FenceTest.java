package dev.reprise.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A worker that has been overtaken changes nothing, and readers see only whole documents. */
class FenceTest {
  private static final byte[] TALK = ToyMedia.recording(10, 1);
  private static final byte[] OTHER = ToyMedia.recording(10, 2);

  private final World world = new World();

  /** The rows as they are once {@code meanwhile} has run, in the middle of a worker's page. */
  private String rowsAfter(Runnable meanwhile) {
    StringBuilder rows = new StringBuilder();
    world.atAsk(
        3,
        () -> {
          meanwhile.run();
          rows.append(world.catalog.partitions);
        });
    world.publish("talk", TALK);
    return rows.toString();
  }

  @Test
  void aWorkerThatLostItsLaneCommitsNothing() {
    String rows =
        rowsAfter(
            () -> {
              world.skippedMs += Duration.ofMinutes(11).toMillis();
              world.queue.clear();
              world.dieAtAsk(3);
              world.add("talk", Request.DEFAULT);
              world.dead.clear();
            });

    assertThat(world.catalog.partitions.toString()).isEqualTo(rows);
  }

  @Test
  void aWorkerWhoseRunWasReplacedCommitsNothing() {
    String rows =
        rowsAfter(
            () -> {
              world.kinds.generations.put("toy/ear", "ear2");
              world.queue.clear();
              world.dieAtAsk(3);
              world.add("talk", Request.DEFAULT);
            });

    assertThat(world.catalog.partitions.toString()).isEqualTo(rows);
  }

  @Test
  void aWorkerCannotBringBackALaneThatPublicationDropped() {
    String rows =
        rowsAfter(
            () -> {
              world.skippedMs += Duration.ofMinutes(11).toMillis();
              world.add("talk", Request.DEFAULT);
            });

    assertThat(world.catalog.partitions.toString()).isEqualTo(rows);
    assertThat(world.changes).hasSize(1);
  }

  @Test
  void bytesOfTwoVersionsNeverMix() {
    // The file is overwritten and then put back, so only its receipts could tell.
    world.kinds.onAsk =
        ask -> {
          if (world.kinds.asks.size() == 1 || world.kinds.asks.size() == 2) {
            world.files.put("talk", world.kinds.asks.size() == 1 ? OTHER : TALK);
          }
        };
    String id = world.publish("talk", TALK);

    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
  }

  @Test
  void aSourceThatChangesAfterItWasReadIsNotPublished() {
    world.atAsk(15, () -> world.files.put("talk", OTHER));
    String id = world.publish("talk", TALK);

    assertThat(world.results(id)).isEqualTo(World.undisturbed(OTHER));
    assertThat(world.changes).hasSize(1);
  }

  @Test
  void aSourceThatNeverStopsChangingFails() {
    world.kinds.onAsk = ask -> world.files.put("talk", TALK);
    String id = world.publish("talk", TALK);

    assertThat(world.status(id).state()).isEqualTo(State.FAILED);
    assertThat(world.status(id).errors()).singleElement().asString().contains("keeps changing");
  }

  @Test
  void aModelThatChangesInMidRunLeavesNoMixedOutput() {
    world.atAsk(15, () -> world.kinds.generations.put("toy/mind", "mind2"));
    String id = world.publish("talk", TALK);

    assertThat(world.results(id).get("meaning"))
        .allMatch(result -> result.value().toString().contains("mind2"));
    assertThat(world.kinds.asked("transcribe")).isEqualTo(10);
    assertThat(world.changes).hasSize(1);
  }

  @Test
  void readersSeeTheOldDocumentUntilTheNewOneIsWhole() {
    String id = world.publish("talk", TALK);
    Map<String, List<PublishedDocument.Result>> old = world.results(id);
    PublishedDocument opened = world.open(id);
    List<Object> seen = new ArrayList<>();
    world.kinds.onAsk = ask -> seen.add(world.results(id));
    world.publish("talk", OTHER);

    assertThat(seen).hasSize(20).containsOnly(old);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(OTHER));
    assertThat(opened.results(opened.wording().orElseThrow(), Span.ALL))
        .isEqualTo(old.get("speech"));
  }

  @Test
  void anEmptyResultReplacesTheOlderOne() {
    world.publish("talk", TALK);
    String id = world.publish("talk", new byte[] {ToyMedia.PAUSE});

    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
    assertThat(world.results(id)).isEqualTo(Map.of("speech", List.of(), "meaning", List.of()));
  }
}
