package dev.reprise.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.Times;
import dev.reprise.core.document.Token;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.port.Task;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Problems;
import dev.reprise.core.testing.Death;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Retry, discard and the audit's second look, on a local library. */
class OperatorTest {
  private static final byte[] TALK = ToyMedia.recording(10, 1);
  private static final Span BAD = new Span(90 * Times.SECOND_NS, 120 * Times.SECOND_NS);

  private final World world = new World();
  private final Operator operator = world.engine.operator();

  private void onBadWindow(Runnable fault) {
    world.kinds.onAsk =
        ask -> {
          if (ask.kind().equals("transcribe") && ask.span().equals(BAD)) {
            fault.run();
          }
        };
  }

  private static void fail() {
    throw new BadInputException("cannot hear");
  }

  private static void die() {
    throw new Death();
  }

  @Test
  void aRetryDecodesAndStoresTheGapsAlone() {
    onBadWindow(OperatorTest::fail);
    String id = world.publish("talk", TALK);
    world.add("talk", Request.DEFAULT);
    world.auditAfterGrace(2);
    assertThat(world.kinds.asked("transcribe")).as("before the retry").isEqualTo(12);

    onBadWindow(() -> {});
    world.kinds.asks.clear();
    world.media.decoded.clear();
    operator.retry(id);
    assertThatThrownBy(() -> operator.retry(id)).hasMessageContaining("being worked on");
    world.drain();

    assertThat(world.kinds.asks).map(ToyKinds.Ask::span).containsExactly(BAD, BAD);
    assertThat(world.media.decoded).containsExactly(BAD);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThatThrownBy(() -> operator.retry(id)).hasMessageContaining("nothing to retry");
  }

  @Test
  void aRepairWritesNoPartThatIsUnchanged() {
    world.publish("talk", TALK);
    world.kinds.generations.put("toy/mind", "mind2");
    world.auditAfterGrace(0);

    assertThat(world.store.keysWith("/part-")).hasSize(3);
  }

  @Test
  void aWithheldReplacementIsCompletedByARetry() {
    String id = world.publish("talk", TALK);
    onBadWindow(OperatorTest::fail);
    world.kinds.generations.put("toy/ear", "ear2");
    world.auditAfterGrace(3);
    onBadWindow(() -> {});
    world.kinds.asks.clear();
    operator.retry(id);
    world.drain();

    assertThat(world.kinds.asks).hasSize(2);
    assertThat(Token.line(world.open(id).spoken(Span.ALL))).contains("ear2").doesNotContain("ear1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWindowThatKilledItsWorkersIsTriedOnceMoreAfterACoolOff(boolean diesAgain) {
    onBadWindow(OperatorTest::die);
    String id = world.publish("talk", TALK);
    IntStream.range(0, 6).forEach(run -> world.auditAfterGrace(0));
    assertThat(world.status(id).outputs().get("speech").terminal()).isEqualTo(1);

    onBadWindow(diesAgain ? OperatorTest::die : () -> {});
    world.kinds.asks.clear();
    world.auditAfterGrace(5);
    assertThat(world.kinds.asked("transcribe")).isEqualTo(1);
    assertThat(world.status(id).state()).isEqualTo(diesAgain ? State.FAILED : State.COMPLETED);
  }

  @Test
  void anHoursOutageOfTheStoreMakesNothingTerminal() {
    AtomicLong downUntilMs = new AtomicLong();
    world.rewire(
        (ObjectStore)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ObjectStore.class},
                (proxy, method, arguments) -> {
                  if (world.nowMs() < downUntilMs.get()) {
                    throw new OutageException("the store is away");
                  }
                  return method.invoke(world.store, arguments);
                }),
        world.catalog);
    world.atAsk(3, () -> downUntilMs.set(world.nowMs() + Duration.ofHours(1).toMillis()));
    world.files.put("talk", TALK);
    String id = world.engine.add("talk", Request.DEFAULT);
    int outages = 0;
    while (!world.queue.isEmpty()) {
      Task task = world.queue.removeFirst();
      try {
        world.engine.work(task, outages > 0, Shift.unbounded("worker"));
      } catch (OutageException e) {
        outages++;
        world.skippedMs += Duration.ofSeconds(30).toMillis();
        world.queue.add(task);
      }
    }

    assertThat(outages).isGreaterThan(100);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.status(id).counts().attempts()).isEqualTo(20);
  }

  @Test
  void aDiscardInMidRunSuppressesLateResultsUntilAnAdd() {
    String id = Document.idOf("talk");
    world.atAsk(5, () -> operator.discard(id));
    world.publish("talk", TALK);
    operator.discard(id);
    world.files.put("talk", TALK);
    world.auditAfterGrace(3);
    assertThat(world.status(id).state()).isEqualTo(State.DISCARDED);
    assertThat(world.changes).isEmpty();

    world.add("talk", Request.DEFAULT);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.kinds.asked("transcribe")).isEqualTo(10 + 1);
    assertThatThrownBy(() -> operator.discard("unknown")).isInstanceOf(BadInputException.class);
  }

  @Test
  void aLocalDocumentOutlivesItsFileAndFollowsItsChanges() {
    String id = world.publish("talk", TALK);
    world.files.unplug("talk");
    world.auditAfterGrace(4);
    assertThat(world.status(id).unavailable()).isNotNull();
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));

    world.files.put("talk", ToyMedia.recording(2, 2));
    world.auditAfterGrace(0);
    assertThat(world.results(id).get("speech")).hasSize(2);
  }

  @Test
  void aPurgedLocalDocumentLeavesNoRow() {
    String id = world.publish("talk", TALK);
    operator.purge(id);
    world.auditAfterGrace(3);

    assertThat(world.store.objects).isEmpty();
    assertThat(world.catalog.partitions.toString()).doesNotContain(id);
  }

  @Test
  void renamingAChosenOutputKeepsItsResultsAndDroppingOneIsForetold() {
    world.files.put("talk", TALK);
    String id = world.add("talk", new Request(null, List.of(), List.of("meaning")));
    Recipe renamed = ToyKinds.recipe("outputs: {talk: {kind: transcribe}}");
    assertThat(operator.estimate(renamed, Map.of()))
        .isEqualTo(new Estimate(1, Map.of(), Map.of("meaning", 1L), Problems.NONE));

    operator.setRecipe(renamed);
    world.auditAfterGrace(0);
    assertThat(world.results(id)).isEqualTo(Map.of("talk", World.undisturbed(TALK).get("speech")));
    assertThat(world.kinds.asks).hasSize(20);
  }

  @Test
  void derivedOutputsAreRepairedWithoutTheSourceAndOthersWaitForIt() {
    String id = world.publish("talk", TALK);
    world.files.unplug("talk");
    world.kinds.generations.put("toy/mind", "mind2");
    world.auditAfterGrace(1);
    assertThat(world.results(id).get("meaning").toString()).contains("mind2");
    assertThat(world.status(id).unavailable()).isNotNull();

    world.kinds.generations.put("toy/ear", "ear2");
    world.auditAfterGrace(9);
    world.files.plugIn("talk", TALK);
    world.auditAfterGrace(0);
    assertThat(world.results(id).get("speech").toString()).contains("ear2");
  }

  @Test
  void aWorseReplacementDoesNotDisplaceAnOutputWithOneGap() {
    onBadWindow(OperatorTest::fail);
    String id = world.publish("talk", TALK);
    world.kinds.onAsk = ask -> fail();
    world.kinds.generations.put("toy/ear", "ear2");
    world.auditAfterGrace(2);

    assertThat(world.open(id).spoken(Span.ALL)).hasSize(9);
  }
}
