package dev.reprise.aws;

import dev.reprise.core.engine.Engine;
import dev.reprise.core.engine.Tuning;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.MediaReader;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.port.Observer;
import dev.reprise.core.port.Ports;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.search.Corpus;
import dev.reprise.core.search.IndexLedger;
import dev.reprise.core.search.IndexPorts;
import dev.reprise.core.search.SearchIndex;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;

/** The engine on a deployed stack, as the functions and the command line both see it. */
public final class Stack {
  /** How many invocations the template lets work on repairs and backfill at once. */
  public static final int BACKGROUND_WORKERS = 2;

  /** A lane may need a cold start, which takes about this long. */
  private static final Duration LANE_WORK = Duration.ofSeconds(4);

  /** Longer than any invocation, whose own end cuts a lease short. */
  private static final Duration LEASE = Duration.ofMinutes(15);

  private static final Duration PAUSE = Duration.ofSeconds(5);

  private final StackSettings settings;
  private final SqsQueue queue;
  private final S3Bucket bucket;
  private final IndexPorts indexPorts;
  private final SearchIndex index;
  private final Uploads uploads;
  private final Engine engine;

  public Stack(
      Clients clients,
      StackSettings settings,
      Toolbox toolbox,
      MediaReader media,
      Observer observer,
      Function<IndexPorts, SearchIndex> indexOn) {
    this.settings = settings;
    queue = new SqsQueue(clients, settings.queues());
    bucket = new S3Bucket(clients, settings.watched());
    ObjectStore store = new S3Store(clients, settings.stateBucket());
    Catalog catalog = new DynamoCatalog(clients, settings.table());
    InstantSource clock = InstantSource.system();
    SecureRandom random = new SecureRandom();
    indexPorts =
        new IndexPorts(
            store,
            new IndexLedger(catalog, random, clock),
            queue::send,
            // It is the audit that reports damaged documents.
            Corpus.of(() -> engine().reader(), (id, damage) -> {}),
            clock);
    index = indexOn.apply(indexPorts);
    uploads = new BucketUploads(clients, settings.watched());
    Ports ports =
        new Ports(
            store,
            catalog,
            queue,
            bucket,
            media,
            // Whoever hears the announcement finds the copies in place.
            List.of(
                new PlainCopies(clients, settings.stateBucket()),
                index,
                new Announcer(clients, settings, id -> engine().reader().document(id))),
            observer,
            worker -> false,
            clock,
            random);
    engine = new Engine(ports, toolbox, tuning(settings));
  }

  private static Tuning tuning(StackSettings settings) {
    long capS = Math.round(settings.dailyCapHours() * 3600);
    return new Tuning(
        settings.concurrency(),
        LANE_WORK,
        LEASE,
        PAUSE,
        Duration.ofDays(settings.graceDays()),
        capS == 0 ? null : Duration.ofSeconds(capS));
  }

  public StackSettings settings() {
    return settings;
  }

  public SqsQueue queue() {
    return queue;
  }

  public Uploads uploads() {
    return uploads;
  }

  public S3Bucket bucket() {
    return bucket;
  }

  public Engine engine() {
    return engine;
  }

  public SearchIndex index() {
    return index;
  }

  public IndexPorts indexPorts() {
    return indexPorts;
  }
}
