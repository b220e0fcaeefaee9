package dev.reprise.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Digests;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.search.IndexCommit;
import dev.reprise.core.search.IndexLedger;
import dev.reprise.core.search.IndexPorts;
import dev.reprise.core.search.IndexTask;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.core.search.SearchQuery;
import dev.reprise.core.testing.MemoryCatalog;
import dev.reprise.core.testing.MemoryStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredIndexTest extends SearchIndexContract {
  @TempDir Path scratch;

  private final MemoryStore objects = new MemoryStore();
  private final MeteredStore store = new MeteredStore(objects);
  private final List<IndexTask> queue = new ArrayList<>();
  private long nowMs = 1_000_000_000_000L;
  private final InstantSource clock = () -> Instant.ofEpochMilli(nowMs);
  private final IndexPorts ports =
      new IndexPorts(
          store,
          new IndexLedger(new MemoryCatalog(), new Random(1), clock),
          queue::add,
          corpus,
          clock);
  private StoredIndex index = new StoredIndex(ports, compass);
  private int writers;

  @Override
  SearchIndex index() {
    return index;
  }

  private StoredIndexWriter newWriter() {
    return new StoredIndexWriter(ports, scratch.resolve("writer" + writers++));
  }

  private void workOneBatch() {
    List<IndexTask> batch = List.copyOf(queue);
    newWriter().work(batch);
    queue.subList(0, batch.size()).clear();
  }

  @Override
  void settle() {
    for (int batch = 0; !queue.isEmpty(); batch++) {
      assertThat(batch).isLessThan(20);
      workOneBatch();
    }
  }

  @Override
  Map<String, String> files() {
    Map<String, String> files = new TreeMap<>();
    objects.objects.forEach((key, bytes) -> files.put(key, new String(bytes, ISO_8859_1)));
    return files;
  }

  @Override
  void overwrite(String file, @Nullable String contents) {
    objects.objects.compute(
        file, (key, old) -> contents == null ? null : contents.getBytes(ISO_8859_1));
  }

  private void put(Draft draft) {
    corpus.documents.put(Digests.id(draft.name), draft.published(bodies));
  }

  private void once(Runnable action) {
    corpus.onOpen =
        () -> {
          corpus.onOpen = () -> {};
          action.run();
        };
  }

  private void tidyAfterAnHour() {
    nowMs += Duration.ofMinutes(61).toMillis();
    index.tidy();
    settle();
  }

  private static Draft large(String name, Random random) {
    Draft draft = new Draft(name);
    for (int i = 0; i < 1000; i++) {
      draft.says("word" + random.nextInt(5000) + " of " + name, Synthetic.direction(random, 384));
    }
    return draft;
  }

  @Test
  void aWriterThatHasLostItsTurnChangesNothingAndItsFilesAreSwept() {
    publish(new Draft("kept").says("word kept"));
    put(new Draft("a").says("word xqzj"));
    tell("a");
    once(
        () -> {
          put(new Draft("a").says("word newer"));
          newWriter().work(List.of(IndexTask.follow(Digests.id("a"))));
        });

    assertThatThrownBy(this::workOneBatch).hasMessageContaining("another writer");

    assertThat(texts("word")).containsExactly("word newer", "word kept");
    queue.clear();
    tidyAfterAnHour();
    assertThat(files().values()).noneMatch(file -> file.contains("xqzj"));
    assertThat(index.verify()).isTrue();
  }

  @Test
  void aWriterThatFailsAtAnyRequestLeavesAWholeIndexAndIsNotTakenForDamage() {
    publish(new Draft("kept").says("word kept"), new Draft("a").says("word 0"));
    long firstEpoch = ports.ledger().latest().orElseThrow().firstEpoch();
    boolean failed = true;
    for (int request = 1; failed; request++) {
      put(new Draft("a").says("word " + request));
      tell("a");
      store.failAt = store.requests.get() + request;
      try {
        workOneBatch();
        failed = false;
      } catch (OutageException e) {
        assertThat(request).isLessThan(50);
      }
      store.failAt = -1;

      assertThat(texts("word")).hasSize(2).contains("word kept");
      settle();
      assertThat(texts("word")).containsExactly("word " + request, "word kept");
    }
    assertThat(ports.ledger().latest().orElseThrow().firstEpoch()).isEqualTo(firstEpoch);
  }

  @Test
  void aQueryWhoseFilesAreDeletedUnderItTriesTheNewCommit() {
    publish(new Draft("a").says("first word"));
    store.beforeNextRead = () -> publish(new Draft("a").says("second word"));

    assertThat(texts("word")).containsExactly("second word");
    assertThat(queue).isEmpty();
  }

  @Test
  void theAuditHasRemovedDocumentsErasedWithinAnHourAndThenRests() {
    publish(new Draft("kept").says("word"), new Draft("secret").says("word xqzj"));
    IntStream.range(0, 9).forEach(i -> put(new Draft("more" + i).says("word")));
    index.rebuild();
    settle();
    hide("secret");
    tell("secret");
    settle();
    index.tidy();
    assertThat(queue).isEmpty();
    assertThat(files().values()).anyMatch(file -> file.contains("xqzj"));

    tidyAfterAnHour();

    assertThat(files().values()).noneMatch(file -> file.contains("xqzj"));
    nowMs += Duration.ofDays(9).toMillis();
    index.tidy();
    assertThat(queue).isEmpty();
  }

  @Test
  void aLongRebuildGoesInStepsThatTheAuditResumesAndSaysSo() {
    IntStream.range(0, 5).forEach(i -> put(new Draft("d" + i).says("word")));
    corpus.onOpen = () -> nowMs += 20_000;
    index.tidy();

    workOneBatch();
    assertThat(find("word").hits()).hasSize(2);
    assertThat(find("word").notes()).singleElement().asString().contains("being built");

    queue.clear();
    index.tidy();
    settle();
    assertThat(find("word").hits()).hasSize(5);
    assertThat(find("word").notes()).isEmpty();
  }

  @Test
  void aColdQueryAndAPublicationEachMoveASmallPartOfTheIndex() {
    Random random = new Random(1);
    publish(IntStream.range(0, 8).mapToObj(i -> large("d" + i, random)).toArray(Draft[]::new));
    long indexBytes = objects.objects.values().stream().mapToLong(bytes -> bytes.length).sum();
    compass.queries.put("g1", Synthetic.direction(random, 384));
    index = new StoredIndex(ports, compass);

    long before = store.bytesRead.get();
    assertThat(texts("d3")).hasSize(10).allMatch(text -> text.endsWith("d3"));
    assertThat(store.bytesRead.get() - before).isLessThan(indexBytes / 2);

    before = objects.bytesWritten + store.bytesRead.get();
    publish(new Draft("one more").says("word"));
    assertThat(objects.bytesWritten + store.bytesRead.get() - before).isLessThan(indexBytes / 20);
  }

  @Test
  void openingACommitTakesOneRequestAndCanDoWithoutThatObject() throws IOException {
    publish(large("a", new Random(1)));
    publish(new Draft("b").says("lantern"));
    IndexCommit commit = ports.ledger().latest().orElseThrow();

    long before = store.requests.get();
    DirectoryReader.open(Opening.open(store, new PageCache(), commit)).close();
    assertThat(store.requests.get() - before).isOne();

    objects.alter(Keys.ofOpening(commit.epoch()));
    assertThat(texts("lantern")).containsExactly("lantern");
  }

  @Test
  void aStoredFileReadsAsItWasWrittenWhateverTheRanges() throws IOException {
    Random random = new Random(1);
    byte[] bytes = new byte[100_000];
    random.nextBytes(bytes);
    objects.putIfAbsent(Keys.of(1, "file"), bytes);
    for (int round = 0; round < 200; round++) {
      Directory directory =
          new StoredDirectory(
              store, new PageCache(), Map.of("file", new IndexCommit.StoredFile(1, bytes.length)));
      int start = random.nextInt(bytes.length);
      int length = 1 + random.nextInt(bytes.length - start);
      IndexInput part = directory.openInput("file", IOContext.READ).slice("part", start, length);
      for (int read = 0; read < 5; read++) {
        int from = random.nextInt(length);
        byte[] got = new byte[1 + random.nextInt(length - from)];
        part.seek(from);
        part.readBytes(got, 0, got.length);
        assertThat(ByteBuffer.wrap(got))
            .isEqualTo(ByteBuffer.wrap(bytes, start + from, got.length));
      }
    }
  }

  @Test
  void anIndexThatFitsIsFetchedAShareAtATimeAndThenOnlyItsNewFiles() {
    Random random = new Random(1);
    compass.queries.put("g1", Synthetic.direction(random, 384));
    publish(large("a", random), large("b", random));
    long indexBytes = objects.objects.values().stream().mapToLong(bytes -> bytes.length).sum();
    StoredIndex byRange = index;
    index = new StoredIndex(ports, compass, indexBytes * 2);

    assertThat(bytesReadBy("word1", "by=words")).as("a cold query").isLessThan(indexBytes / 2);
    find("word2", "by=words");
    assertThat(bytesReadBy("word3 of b")).isZero();
    assertThat(find("word3 of b"))
        .isEqualTo(byRange.find(SearchQuery.ofText("word3 of b", List.of())));

    publish(new Draft("c").says("lantern"));
    assertThat(bytesReadBy("lantern") + bytesReadBy("word4")).isLessThan(indexBytes / 4);
    assertThat(texts("lantern", "by=words")).containsExactly("lantern");
    hide("c");
    assertThat(texts("lantern", "by=words")).isEmpty();
  }

  @Test
  void anIndexThatDoesNotFitIsReadByRange() {
    publish(large("a", new Random(1)));
    index = new StoredIndex(ports, compass, 100_000);
    find("word1", "by=words");

    assertThat(bytesReadBy("word1", "by=words")).isZero();
  }

  @Test
  void aShareThatCannotBeFetchedFailsNoQuery() {
    publish(large("a", new Random(1)));
    index = new StoredIndex(ports, compass, 10_000_000);
    Results first = find("a", "by=words", "limit=1");
    store.failAt = store.requests.get() + 1;

    assertThat(find("a", "by=words", "limit=1")).isEqualTo(first);
    assertThat(store.requests.get()).isGreaterThanOrEqualTo(store.failAt);
  }

  private long bytesReadBy(String text, String... parameters) {
    long before = store.bytesRead.get();
    find(text, parameters);
    return store.bytesRead.get() - before;
  }
}
