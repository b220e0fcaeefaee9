package dev.reprise.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Digests;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Source;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Versioned;
import dev.reprise.core.state.Witness;
import dev.reprise.core.testing.MemoryBucket;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What it costs to audit a large library in which nothing needs doing. */
class AuditScaleTest {
  private static final double DOLLARS_A_LIST = 0.005 / 1000;
  private static final double DOLLARS_A_HEAD = 0.0004 / 1000;
  private static final double DOLLARS_A_READ_UNIT = 0.125 / 1e6;
  private static final double DOLLARS_A_WRITE_UNIT = 0.625 / 1e6;

  /** DynamoDB bills each shard's page apart, and the keys of each item. */
  private static final int SHARDS = 4;

  private static final int ITEM_OVERHEAD_BYTES = 200;

  /** Counts requests as DynamoDB bills them. */
  private static final class Meter implements Catalog {
    private final Catalog real;
    double readUnits;
    long writeUnits;

    Meter(Catalog real) {
      this.real = real;
    }

    @Override
    public Optional<Row> get(Catalog.Key key) {
      readUnits++;
      return real.get(key);
    }

    @Override
    public List<Row> rows(String partition) {
      throw new AssertionError("opened a document");
    }

    @Override
    public boolean commit(List<Write> writes) {
      writeUnits += 2L * writes.size();
      return real.commit(writes);
    }

    @Override
    public List<Listing> scan(Order order, @Nullable String after, int limit) {
      List<Listing> page = real.scan(order, after, limit);
      long bytes =
          page.stream()
              .mapToLong(
                  listing ->
                      ITEM_OVERHEAD_BYTES + listing.name().length() + listing.witness().length())
              .sum();
      // Twice the bytes, as shards are read further than the merged page goes.
      readUnits += 0.5 * (2 * bytes / 4096.0 + SHARDS);
      return page;
    }
  }

  private record Cost(double dollarsAMillion, double seconds) {}

  /** One real document, settled, stands as the pattern for all the rows. */
  private static Cost audit(int documents) {
    MemoryBucket bucket = new MemoryBucket();
    World world = new World(bucket);
    bucket.put("pattern", ToyMedia.recording(2, 1), 0, Map.of());
    world.kinds.generations.putAll(Map.of("toy/ear", "e".repeat(32), "toy/mind", "m".repeat(32)));
    world.add("pattern", Request.DEFAULT);
    world.auditAfterGrace(2);
    String witness = world.engine.reader().listings().findFirst().orElseThrow().witness();
    String version = Versioned.read(witness, Witness.class).version();
    for (int i = 1; i < documents; i++) {
      Source source =
          bucket.put(
              "recordings/2026/customer-calls/call-" + i + ".mp3", new byte[60], 0, Map.of());
      String id = Document.idOf(source.name());
      Catalog.Listing listing =
          new Catalog.Listing(
              id,
              Document.sortable(i) + "-" + id,
              source.name(),
              witness.replace(version, Digests.id(source.size(), source.version(), source.tag())));
      world.catalog.commit(
          List.of(
              new Catalog.Put(
                  new Catalog.Row(new Catalog.Key(id, "document"), "stamp", ""), listing, null)));
    }
    Meter meter = new Meter(world.catalog);
    world.rewire(world.store, meter);
    world.store.reads.clear();
    world.kinds.asks.clear();
    world.skippedMs += Duration.ofDays(1).toMillis();
    world.kinds.looks = 0;
    bucket.lists = 0;
    bucket.heads = 0;

    long startNs = System.nanoTime();
    AuditReport report = world.engine.audit(Audit.Limits.scheduled(Long.MAX_VALUE));
    double seconds = (System.nanoTime() - startNs) / 1e9;

    assertThat(report.cycleEnded()).isTrue();
    assertThat(report.counts()).isEqualTo(Map.of(AuditReport.Finding.VISITED, (long) documents));
    assertThat(world.store.reads).isEmpty();
    assertThat(world.kinds.asks).isEmpty();
    assertThat(world.kinds.looks).as("one look at each model").isEqualTo(2);
    assertThat(world.engine.audit(Audit.Limits.scheduled(Long.MAX_VALUE)).counts())
        .as("it rests between cycles")
        .isEmpty();
    double dollars =
        bucket.lists * DOLLARS_A_LIST
            + bucket.heads * DOLLARS_A_HEAD
            + meter.readUnits * DOLLARS_A_READ_UNIT
            + meter.writeUnits * DOLLARS_A_WRITE_UNIT;
    return new Cost(dollars * 1e6 / documents, seconds);
  }

  @Test
  void aHundredThousandDocumentsAreCheckedByTheirWitnessesAlone() {
    Cost large = audit(100_000);
    Cost small = audit(25_000);
    // The times are for reading, and are not judged.
    System.out.printf("audit: 100,000 documents %s; 25,000 documents %s%n", large, small);

    assertThat(large.dollarsAMillion())
        .isLessThanOrEqualTo(0.05)
        .isLessThanOrEqualTo(small.dollarsAMillion() * 1.01);
  }
}
