package dev.reprise.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.engine.Audit;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.engine.Shift;
import dev.reprise.core.engine.Status;
import dev.reprise.core.engine.Tuning;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.port.Observer;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.port.Ports;
import dev.reprise.core.port.Sources;
import dev.reprise.core.port.Task;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Manifest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The real engine on ports in memory, worked one task at a time. Each piece takes a second. */
public final class World {
  public static final Duration GRACE = Duration.ofHours(1);

  public final MemoryStore store = new MemoryStore();
  public final MemoryCatalog catalog = new MemoryCatalog();
  public final MemoryFiles files = new MemoryFiles();
  public final ToyMedia media = new ToyMedia();
  public final ToyKinds kinds = new ToyKinds();
  public final Deque<Task> queue = new ArrayDeque<>();
  public final List<Outlet.Change> changes = new ArrayList<>();
  public final Set<String> dead = new HashSet<>();
  public final Random random = new Random(1);
  public Toolbox toolbox = kinds.toolbox();
  public Engine engine;
  public long skippedMs = 1;
  public @Nullable Duration dailyCap;
  private final Sources sources;
  private int worker;

  public World() {
    sources = files;
    rewire(store, catalog);
  }

  public World(Bucket bucket) {
    sources = bucket;
    rewire(store, catalog);
  }

  /** Starts a new engine, on a store and a catalog that may stand in front of the real ones. */
  public void rewire(ObjectStore usedStore, Catalog usedCatalog) {
    Ports ports =
        new Ports(
            usedStore,
            usedCatalog,
            (tasks, delay) -> queue.addAll(tasks),
            sources,
            media,
            List.of(changes::add),
            Observer.NONE,
            dead::contains,
            () -> Instant.ofEpochMilli(nowMs()),
            random);
    engine =
        new Engine(
            ports,
            toolbox,
            new Tuning(
                2, Duration.ofSeconds(1), Duration.ofMinutes(10), Duration.ZERO, GRACE, dailyCap));
  }

  public long nowMs() {
    return skippedMs + 1000L * kinds.asks.size();
  }

  /** Puts a file in place, adds it, and works until nothing is left. */
  public String publish(String name, byte[] bytes) {
    files.put(name, bytes);
    return add(name, Request.DEFAULT);
  }

  public String add(String name, String recipe) {
    return add(name, new Request(ToyKinds.recipe(recipe), List.of(), null));
  }

  public String add(String name, Request request) {
    String id = engine.add(name, request);
    drain();
    return id;
  }

  /** Works the queue. A death loses the queue, as it would on a laptop. */
  public void drain() {
    String name = "worker-" + worker++;
    try {
      for (int tasks = 0; !queue.isEmpty(); tasks++) {
        assertThat(tasks).as("tasks in one drain").isLessThan(100_000);
        engine.work(queue.removeFirst(), false, Shift.unbounded(name));
      }
    } catch (Death death) {
      dead.add(name);
      queue.clear();
    }
  }

  /** Audits and works the queue now, and again after each of some grace periods. */
  public void auditAfterGrace(int periods) {
    for (int period = 0; period <= periods; period++) {
      skippedMs += period == 0 ? 0 : GRACE.toMillis();
      assertThat(engine.audit(Audit.Limits.local(false)).problems().lines()).isEmpty();
      drain();
    }
  }

  /** Does something once, when producers are asked for their nth piece from now. */
  public void atAsk(int nth, Runnable event) {
    int at = kinds.asks.size() + nth;
    kinds.onAsk =
        ask -> {
          if (kinds.asks.size() == at) {
            event.run();
          }
        };
  }

  public void dieAtAsk(int nth) {
    atAsk(
        nth,
        () -> {
          throw new Death();
        });
  }

  public Status status(String id) {
    return engine.reader().status(id).orElseThrow();
  }

  public Document document(String id) {
    return engine.reader().document(id).orElseThrow();
  }

  public PublishedDocument open(String id) {
    return engine.reader().open(document(id)).orElseThrow();
  }

  /** Every published value and error of a document, by output. */
  public Map<String, List<PublishedDocument.Result>> results(String id) {
    PublishedDocument document = open(id);
    return document.manifest().outputs().stream()
        .collect(
            Collectors.toMap(
                Manifest.Entry::name, output -> document.results(output, Span.ALL).toList()));
  }

  /** What an undisturbed run publishes for these bytes. */
  public static Map<String, List<PublishedDocument.Result>> undisturbed(byte[] bytes) {
    World world = new World();
    return world.results(world.publish("reference", bytes));
  }
}
