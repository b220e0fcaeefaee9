package dev.reprise.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Span;
import dev.reprise.core.State;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.engine.AuditReport.Finding;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.port.Task;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Versioned;
import dev.reprise.core.testing.MemoryBucket;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The standing audit, on a versioned bucket. */
class AuditTest {
  private static final byte[] TALK = ToyMedia.recording(4, 1);

  private final MemoryBucket bucket = new MemoryBucket();
  private final World world = new World(bucket);

  private String upload(String name, byte[] bytes) {
    return upload(name, bytes, Map.of());
  }

  private String upload(String name, byte[] bytes, Map<String, String> metadata) {
    bucket.put(name, bytes, world.nowMs(), metadata);
    return event(name);
  }

  private String event(String name) {
    world.engine.notice(name).ifPresent(world.engine::nudge);
    world.drain();
    return Document.idOf(name);
  }

  private AuditReport audit(int witnesses, int repairs) {
    return world.engine.audit(
        new Audit.Limits(Long.MAX_VALUE, witnesses, 1000, repairs, Duration.ZERO, false, false));
  }

  @Test
  void aDeleteMarkerHidesAndItsRemovalRestoresWithNoInference() {
    String id = upload("talk", TALK);
    bucket.putDeleteMarker("talk");
    event("talk");
    assertThat(world.changes).last().extracting(Outlet.Change::visible).isNull();

    world.auditAfterGrace(3);
    bucket.deleteVersion("talk", 0);
    event("talk");
    assertThat(world.changes).last().extracting(Outlet.Change::visible).isNotNull();
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.kinds.asks).hasSize(8);
  }

  @Test
  void aSlowLookAtTheBucketCannotUndoALaterOne() {
    String id = upload("talk", TALK);
    bucket.putDeleteMarker("talk");
    // The first handler has seen the marker. Before it writes, the marker goes and a second looks.
    bucket.afterNextHead =
        () -> {
          bucket.deleteVersion("talk", 0);
          event("talk");
        };

    event("talk");

    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
  }

  @Test
  void aRenameFindsItsTwinAndThenNothingIsLeftOfTheOldName() {
    String old = upload("old", TALK);
    bucket.deleteVersion("old", 0);
    event("old");
    world.auditAfterGrace(0);
    String renamed = upload("new", TALK);
    world.auditAfterGrace(3);

    assertThat(world.kinds.asks).hasSize(8);
    assertThat(world.results(renamed)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.store.keysWith(old)).isEmpty();
    assertThat(world.catalog.partitions.toString()).doesNotContain(old);
  }

  @Test
  void aPinKeepsItsRevisionThroughOverwritingAndDeletion() {
    String id = upload("talk", TALK);
    world.engine.operator().pin(id);
    upload("talk", ToyMedia.recording(2, 2));
    bucket.keys.clear();
    world.auditAfterGrace(4);

    PublishedDocument pinned = world.engine.reader().open(world.document(id).pins().get(0));
    assertThat(pinned.results(pinned.wording().orElseThrow(), Span.ALL))
        .isEqualTo(World.undisturbed(TALK).get("speech"));
    assertThat(world.store.objects).hasSize(1 + pinned.manifest().refs().size());
    assertThatThrownBy(() -> world.engine.operator().purge(id)).hasMessageContaining("pinned");

    world.engine.operator().unpin(id);
    world.auditAfterGrace(4);
    assertThat(world.store.objects).isEmpty();
    assertThat(world.catalog.rows(id)).isEmpty();
  }

  @Test
  void aReplacedRevisionStaysReadableForTheGracePeriod() {
    String id = upload("talk", TALK);
    PublishedDocument opened = world.open(id);
    world.skippedMs += World.GRACE.toMillis();
    upload("talk", ToyMedia.recording(2, 2));
    // A deep audit opens every document, whether or not its witness says that anything is due.
    for (int cycle = 0; cycle < 3; cycle++) {
      world.engine.audit(Audit.Limits.local(/* deep= */ true));
      world.drain();
    }
    assertThat(opened.spoken(Span.ALL)).hasSize(4);

    world.auditAfterGrace(1);
    assertThat(world.store.objects).hasSize(1 + world.open(id).manifest().refs().size());
  }

  @Test
  void aDiscardedDocumentStaysSoUntilANewUpload() {
    String id = upload("talk", TALK);
    world.engine.operator().purge(id);
    assertThat(world.store.objects).isEmpty();
    event("talk");
    world.auditAfterGrace(4);
    assertThat(world.status(id).state()).isEqualTo(State.DISCARDED);

    upload("talk", TALK);
    assertThat(world.status(id).state()).isEqualTo(State.COMPLETED);
  }

  @Test
  void lostEventsAreMadeGoodButOlderObjectsWaitForABackfill() {
    bucket.pageKeys = 2;
    IntStream.range(0, 5).forEach(i -> bucket.put("archive/" + i, TALK, 0, Map.of()));
    world.auditAfterGrace(1);
    String deleted = upload("deleted", TALK);
    bucket.putDeleteMarker("deleted");
    bucket.put("lost", TALK, world.nowMs(), Map.of());
    world.auditAfterGrace(1);

    assertThat(world.engine.reader().listings())
        .map(Catalog.Listing::name)
        .containsExactly("deleted", "lost");
    assertThat(world.status(deleted).deleted()).isTrue();
    assertThat(world.engine.operator().unknownObjects()).hasSize(5);

    world.engine.operator().backfill();
    world.auditAfterGrace(0);
    assertThat(world.engine.operator().unknownObjects()).isEmpty();
  }

  @Test
  void anArchivedObjectFailsAndIsNotTriedForEver() {
    String id = upload("cold", TALK, Map.of("archived", "yes"));
    assertThat(world.status(id).errors()).containsExactly("it is archived");
    world.auditAfterGrace(8);
    String token = world.document(id).lastToken();
    world.auditAfterGrace(3);

    assertThat(world.status(id).state()).isEqualTo(State.FAILED);
    assertThat(world.document(id).lastToken()).isEqualTo(token);
  }

  @Test
  void anUploadChoosesItsOutputsByPrefixOrMetadata() {
    world
        .engine
        .operator()
        .setRecipe(
            ToyKinds.recipe(
                ToyKinds.RECIPE
                    + "prefixes: {calls/: {only: speech}, calls/long/: {with: [second]}}"));

    assertThat(world.results(upload("calls/a", TALK))).containsOnlyKeys("speech");
    assertThat(world.results(upload("calls/long/a", TALK)))
        .containsOnlyKeys("speech", "meaning", "second");
    assertThat(world.results(upload("calls/b", TALK, Map.of("reprise-only", "Second, speech"))))
        .containsOnlyKeys("speech", "second");
    assertThat(world.status(upload("c", TALK, Map.of("reprise-with", "secnod"))).errors())
        .singleElement()
        .asString()
        .contains("\"second\"?");
  }

  @Test
  void everyDocumentIsVisitedInOneCycleHoweverFastNewOnesArrive() {
    IntStream.range(0, 6).forEach(i -> upload("old" + i, ToyMedia.recording(1, i)));
    long visited = 0;
    int runs = 0;
    do {
      assertThat(runs++).isLessThan(3);
      visited += audit(2, 10).count(Finding.VISITED);
      for (int i = 0; i < 3; i++) {
        world.skippedMs++;
        upload("new" + runs + i, TALK);
      }
    } while (Versioned.read(
                world.catalog.get(new Catalog.Key("library", "audit")).orElseThrow().body(),
                AuditState.class)
            .documents()
            .beganMs()
        != 0);

    assertThat(visited).isEqualTo(6);
  }

  @Test
  void repairsAreBoundedAndGoBehindUploads() {
    IntStream.range(0, 7).forEach(i -> upload("old" + i, ToyMedia.recording(1, i)));
    world.kinds.generations.put("toy/mind", "mind2");
    assertThat(world.engine.operator().estimate(null, Map.of()).outputs())
        .isEqualTo(Map.of("meaning", new Estimate.Work(7, 7, Duration.ofMillis(7 * 30))));

    AuditReport first = audit(100, 3);
    assertThat(List.of(first.count(Finding.REPAIRS), first.count(Finding.DEFERRED)))
        .containsExactly(3L, 4L);
    assertThat(audit(100, 3).count(Finding.REPAIRS)).as("while those are running").isZero();
    assertThat(world.queue).allMatch(Task::background);

    Shift queuesEverything = new Shift("w", Long.MAX_VALUE, Long.MAX_VALUE, Set.of());
    while (!world.queue.isEmpty()) {
      assertThat(world.queue).allMatch(Task::background);
      world.engine.work(world.queue.removeFirst(), false, queuesEverything);
    }
    assertThat(audit(100, 3).count(Finding.REPAIRS)).isEqualTo(3);
  }

  @Test
  void aNewRepriseAloneRecomputesNothing() {
    upload("talk", TALK);
    world.kinds.earVersion = 2;
    world.auditAfterGrace(2);
    assertThat(world.kinds.asks).hasSize(8);

    world.add("talk", Request.DEFAULT);
    assertThat(world.kinds.asks).hasSize(16);
  }

  @Test
  void aBrokenRowDoesNotBlockTheCycle() {
    String broken = upload("a", TALK);
    String other = upload("b", ToyMedia.recording(1, 2));
    Catalog.Row row = world.catalog.rows(broken).get(0);
    world
        .catalog
        .partitions
        .get(broken)
        .put(row.key().name(), new Catalog.Row(row.key(), row.stamp(), "{"));
    world.kinds.generations.put("toy/ear", "ear2");

    AuditReport report = audit(100, 10);
    assertThat(report.count(Finding.BROKEN)).isEqualTo(1);
    assertThat(report.queued()).containsOnlyKeys(other);
  }

  @Test
  void theDailyCapPausesWorkAndLosesNone() {
    world.dailyCap = Duration.ofMinutes(3);
    world.rewire(world.store, world.catalog);
    List<String> ids =
        IntStream.range(0, 3).mapToObj(i -> upload("talk" + i, ToyMedia.recording(4, i))).toList();

    assertThat(ids).map(id -> world.status(id).paused()).containsExactly(false, false, true);
    assertThat(world.status(upload("copy", ToyMedia.recording(4, 0))).state())
        .as("a copy costs nothing")
        .isEqualTo(State.COMPLETED);
    assertThat(audit(100, 10).count(Finding.PAUSED)).isEqualTo(1);
    assertThat(world.queue).isEmpty();

    world.skippedMs += Duration.ofDays(1).toMillis();
    world.auditAfterGrace(0);
    assertThat(ids).allMatch(id -> world.status(id).state() == State.COMPLETED);
    assertThat(world.kinds.asks).hasSize(24);
  }
}
