package dev.reprise.core.simulator;

import dev.reprise.core.Stage;
import dev.reprise.core.engine.Audit;
import dev.reprise.core.engine.AuditReport;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.engine.Shift;
import dev.reprise.core.engine.Tuning;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Observer;
import dev.reprise.core.port.Outlet;
import dev.reprise.core.port.Ports;
import dev.reprise.core.port.Task;
import dev.reprise.core.testing.Death;
import dev.reprise.core.testing.MemoryBucket;
import dev.reprise.core.testing.MemoryCatalog;
import dev.reprise.core.testing.MemoryStore;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A simulated deployment: the real engine, behind a queue that repeats, reorders and drops. */
final class Stack {
  static final Duration LEASE = Duration.ofMinutes(1);
  static final Duration GRACE = Duration.ofHours(2);

  /** An event about a key, or a task. */
  private record Message(
      @Nullable String key, @Nullable Task task, long visibleAtMs, boolean repeated) {}

  /** What an outlet was last told. */
  record Told(long revision, boolean visible) {}

  final MemoryBucket bucket = new MemoryBucket();
  final MemoryStore store = new MemoryStore();
  final MemoryCatalog catalog = new MemoryCatalog();
  final ToyKinds kinds = new ToyKinds();
  final Referee referee = new Referee(bucket);
  final Map<String, Told> outlet = new TreeMap<>();
  final Weather weather;
  long nowMs = 1_000_000;

  /** Whether anything has happened that only the audit can make good. */
  boolean needsAudit;

  private final SplittableRandom random;
  private final List<Message> queue = new ArrayList<>();
  private final List<Engine> engines = new ArrayList<>();
  private final String[] actors = new String[Weather.MAX_DEPTH + 1];
  private final double dropRate;
  private int actions;

  Stack(SplittableRandom random, Runnable meanwhile) {
    this.random = random;
    weather = new Weather(random, meanwhile);
    dropRate = random.nextBoolean() ? 0 : 0.2 * random.nextDouble();
    bucket.pageKeys = 1 + random.nextInt(3);
    kinds.onAsk = this::produce;
    Ports ports =
        new Ports(
            new FaultyPorts.Store(store, weather, referee),
            new FaultyPorts.Table(
                catalog,
                new MemoryCatalog(),
                new ArrayDeque<>(),
                weather,
                referee,
                () -> actors[weather.depth()]),
            this::send,
            new FaultyPorts.Uploads(bucket, weather),
            new ToyMedia(),
            List.of(this::follow),
            Observer.NONE,
            worker -> false,
            () -> Instant.ofEpochMilli(nowMs),
            random);
    Duration cap = random.nextInt(8) == 0 ? Duration.ofMinutes(5) : null;
    needsAudit = cap != null;
    Tuning tuning =
        new Tuning(
            1 + random.nextInt(3),
            Duration.ofSeconds(1),
            LEASE,
            Duration.ofSeconds(30),
            GRACE,
            cap);
    // A paused worker is in a process of its own.
    for (String unused : actors) {
      engines.add(new Engine(ports, kinds.toolbox(), tuning));
    }
  }

  private void produce(ToyKinds.Ask ask) {
    nowMs += 600;
    weather.call(ask.about(), () -> true);
    if (ask.seconds().contains(Referee.LETHAL)) {
      throw new Death();
    }
    if (ask.model().generation().endsWith("ear1") && ask.seconds().contains(Referee.UNHEARABLE)) {
      throw new BadInputException("cannot hear");
    }
  }

  private void follow(Outlet.Change change) {
    if (change.visible() != null) {
      referee.checkWhole(change.visible());
    }
    weather.call(
        "outlet",
        () -> outlet.put(change.document(), new Told(change.revision(), change.visible() != null)));
  }

  private void send(List<Task> tasks, Duration delay) {
    for (Task task : tasks) {
      weather.write("send", () -> post(new Message(null, task, nowMs + delay.toMillis(), false)));
      needsAudit |= task.waiting() != null && task.waiting().times() == 199;
    }
  }

  void event(String key) {
    post(new Message(key, null, nowMs, false));
  }

  private void post(Message message) {
    if (weather.chance(dropRate)) {
      needsAudit = true;
      return;
    }
    queue.add(message);
    if (weather.chance(0.05)) {
      queue.add(message);
    }
  }

  /** Runs an action in a process of its own, and says whether it came to its end. */
  boolean act(String name, Consumer<Engine> action) {
    actors[weather.depth()] = name + "-" + actions++;
    try {
      action.accept(engines.get(weather.depth()));
      return true;
    } catch (Death | OutageException e) {
      return false;
    }
  }

  /** Delivers any one visible message. It comes again later unless its worker finishes. */
  boolean deliver() {
    List<Message> visible =
        queue.stream().filter(message -> message.visibleAtMs() <= nowMs).toList();
    if (visible.isEmpty()) {
      return false;
    }
    Message message = visible.get(random.nextInt(visible.size()));
    queue.remove(message);
    if (!act("worker", engine -> work(engine, message))) {
      queue.add(new Message(message.key(), message.task(), nowMs + 2 * LEASE.toMillis(), true));
    }
    return true;
  }

  private void work(Engine engine, Message message) {
    long stopByMs = nowMs + (random.nextInt(4) == 0 ? random.nextInt(2000) : 50_000);
    Set<Stage> stages =
        random.nextInt(4) == 0 ? EnumSet.noneOf(Stage.class) : EnumSet.allOf(Stage.class);
    Shift shift = new Shift(actors[weather.depth()], stopByMs, nowMs + LEASE.toMillis(), stages);
    Optional<Task> task =
        message.key() == null
            ? Optional.of(message.task())
            : engine.notice(message.key()).map(Task::advance);
    task.ifPresent(hint -> engine.work(hint, message.repeated(), shift));
  }

  /** Works until the queue is empty. */
  void drain() {
    for (int deliveries = 0; !queue.isEmpty(); deliveries++) {
      Referee.check(deliveries < 5000, "the queue never empties");
      if (!deliver()) {
        nowMs = queue.stream().mapToLong(Message::visibleAtMs).min().orElseThrow();
      }
    }
  }

  /** Runs the audit, and says whether it ended a cycle and found nothing to do. */
  boolean audit(int budget, boolean deep) {
    AtomicBoolean quiet = new AtomicBoolean();
    act(
        "audit",
        engine -> {
          AuditReport report =
              engine.audit(
                  new Audit.Limits(
                      nowMs + 60_000, budget, budget, budget, LEASE, budget > 3, deep));
          Referee.check(
              report.problems().lines().stream().allMatch(line -> line.endsWith(Weather.INJECTED)),
              "the audit broke: " + report.problems());
          quiet.set(
              report.cycleEnded()
                  && report.counts().entrySet().stream()
                      .allMatch(
                          count ->
                              count.getKey() == AuditReport.Finding.VISITED
                                  || count.getValue() == 0));
        });
    return quiet.get();
  }
}
