package dev.reprise.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Stage;
import dev.reprise.core.State;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.export.Format;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Catalog.Listing;
import dev.reprise.core.port.Catalog.Order;
import dev.reprise.core.port.Catalog.Row;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Bodies;
import dev.reprise.core.state.Checkpoint;
import dev.reprise.core.state.Ref;
import dev.reprise.core.testing.Death;
import dev.reprise.core.testing.Talk;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A crash loses at most the group that a lane was on, and changes no result. */
class CrashTest {
  private static final byte[] TALK = ToyMedia.recording(10, 1);
  private static final Map<String, List<PublishedDocument.Result>> EXPECTED =
      World.undisturbed(TALK);

  private final World world = new World();

  /** Fails the nth commit, before or after it takes effect. */
  private record FailingCatalog(Catalog real, AtomicInteger countdown, boolean after, Runnable fail)
      implements Catalog {
    @Override
    public Optional<Row> get(Key key) {
      return real.get(key);
    }

    @Override
    public List<Row> rows(String partition) {
      return real.rows(partition);
    }

    @Override
    public boolean commit(List<Write> writes) {
      if (countdown.decrementAndGet() != 0) {
        return real.commit(writes);
      }
      if (after) {
        real.commit(writes);
      }
      fail.run();
      return false;
    }

    @Override
    public List<Listing> scan(Order order, @Nullable String from, int limit) {
      return real.scan(order, from, limit);
    }
  }

  private static void atEveryCommit(boolean after, Runnable fail, Consumer<World> check) {
    for (int nth = 1; ; nth++) {
      World world = new World();
      world.files.put("talk", TALK);
      world.engine.add("talk", Request.DEFAULT);
      AtomicInteger countdown = new AtomicInteger(nth);
      world.rewire(world.store, new FailingCatalog(world.catalog, countdown, after, fail));
      try {
        world.drain();
      } catch (OutageException e) {
        world.queue.clear();
      }
      if (countdown.get() > 0) {
        assertThat(nth).isGreaterThan(20);
        return;
      }
      String id = world.add("talk", Request.DEFAULT);
      assertThat(world.results(id)).as("commit %s", nth).isEqualTo(EXPECTED);
      assertThat(world.status(id).counts().accepted())
          .isEqualTo(Map.of("transcribe", 10L, "embed", 10L));
      assertThat(world.changes).isNotEmpty();
      check.accept(world);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEditIsWholeOrAbsentAfterADeathAtAnyCommitAndTheAuditSeesItThrough(boolean after) {
    AtomicInteger countdown = new AtomicInteger();
    for (int nth = 1; countdown.get() <= 0; nth++) {
      World own = new World();
      Talk talk = new Talk(own);
      String id = talk.add("talk");
      byte[] edited =
          talk.export(id, Format.SRT).replace("w1 ", "x ").replace("w81", "y").getBytes(UTF_8);
      countdown.set(nth);
      own.rewire(own.store, new FailingCatalog(own.catalog, countdown, after, CrashTest::die));
      try {
        talk.name(id, "Ann", "Bob");
        own.engine.editor().correct(id, edited);
        own.drain();
      } catch (Death death) {
        own.queue.clear();
      }
      own.rewire(own.store, own.catalog);
      own.auditAfterGrace(2);

      String lines = talk.export(id, Format.LINES);
      Outlet.Change told = own.changes.get(own.changes.size() - 1);
      assertThat(lines.contains("Ann"))
          .as("commit %s", nth)
          .isEqualTo(after || nth > 1)
          .isEqualTo(told.state() == State.CONFIRMED);
      assertThat(lines.contains(" x "))
          .isEqualTo(lines.contains(" y "))
          .isEqualTo(own.results(id).get("meaning").toString().contains(" y "));
      assertThat(told.revision()).isEqualTo(own.document(id).revision());
    }
  }

  private static void die() {
    throw new Death();
  }

  @Test
  void aDeathJustAfterAnyCommitCostsNothing() {
    atEveryCommit(
        true, CrashTest::die, world -> assertThat(world.kinds.asks).doesNotHaveDuplicates());
  }

  @Test
  void aDeathJustBeforeAnyCommitCostsOneGroup() {
    atEveryCommit(
        false,
        CrashTest::die,
        world -> assertThat(world.kinds.asks).hasSizeLessThanOrEqualTo(20 + 2));
  }

  @Test
  void aCommitWhoseReplyIsLostIsReadBack() {
    Runnable timeOut =
        () -> {
          throw new OutageException("timed out");
        };
    atEveryCommit(true, timeOut, world -> assertThat(world.kinds.asks).doesNotHaveDuplicates());
  }

  @Test
  void aRetriedCommitThatFailsAgainstItselfIsWon() {
    atEveryCommit(
        true,
        () -> {},
        world -> {
          assertThat(world.kinds.asks).doesNotHaveDuplicates();
          assertThat(world.nowMs()).isLessThan(Duration.ofMinutes(1).toMillis());
        });
  }

  @Test
  void anInterruptionIsRecordedOnce() {
    world.dieAtAsk(3);
    String id = world.publish("talk", TALK);
    assertThat(world.status(id).stalled()).isTrue();
    assertThat(world.status(id).stages())
        .extracting(
            Status.Progress::stage,
            Status.Progress::state,
            Status.Progress::done,
            Status.Progress::total)
        .contains(org.assertj.core.groups.Tuple.tuple(Stage.ENRICH, Status.Phase.RUNNING, 2, 10));

    world.add("talk", Request.DEFAULT);
    assertThat(world.status(id).counts().interruptions()).isEqualTo(1);
  }

  @Test
  void aLiveWorkersLaneIsLeftAloneUntilItsLeaseRunsOut() {
    world.dieAtAsk(3);
    String id = world.publish("talk", TALK);
    world.dead.clear();

    world.add("talk", Request.DEFAULT);
    assertThat(world.status(id).state()).isEqualTo(State.RUNNING);

    world.skippedMs += Duration.ofMinutes(11).toMillis();
    world.add("talk", Request.DEFAULT);
    assertThat(world.results(id)).isEqualTo(EXPECTED);
  }

  @Test
  void aResumeUnderAnotherRecipeKeepsTheReceiptsThatAreStillGood() {
    world.dieAtAsk(13);
    world.publish("talk", TALK);
    world.kinds.generations.put("toy/mind", "mind2");
    String id = world.add("talk", Request.DEFAULT);

    assertThat(world.kinds.asked("transcribe")).isEqualTo(10);
    assertThat(world.results(id).get("meaning"))
        .allMatch(result -> result.value().toString().contains("mind2"));
  }

  @Test
  void aWorkerStopsBeforeItsDeadlineAndHandsOnTheRest() {
    world.files.put("talk", TALK);
    String id = world.engine.add("talk", Request.DEFAULT);
    while (!world.queue.isEmpty()) {
      long endMs = world.nowMs() + 3000;
      world.engine.work(
          world.queue.removeFirst(),
          false,
          new Shift("w", endMs - 500, endMs, EnumSet.allOf(Stage.class)));
      assertThat(world.nowMs()).isLessThanOrEqualTo(endMs + 1000);
    }

    assertThat(world.results(id)).isEqualTo(EXPECTED);
    assertThat(world.kinds.asks).doesNotHaveDuplicates();
    assertThat(world.status(id).counts().interruptions()).isZero();
  }

  @Test
  void quickPagesAreCommittedEightAtATime() {
    world.kinds.onAsk =
        ask -> {
          world.skippedMs -= 1000;
          if (ask.kind().equals("embed")) {
            die();
          }
        };
    world.publish("talk", ToyMedia.recording(48, 1));

    Bodies bodies = new Bodies(world.store);
    assertThat(world.store.keysWith("/02-00-checkpoint"))
        .map(key -> bodies.read(new Ref(key), Checkpoint.class).receipts().size())
        .containsExactlyInAnyOrder(16, 8);
  }
}
