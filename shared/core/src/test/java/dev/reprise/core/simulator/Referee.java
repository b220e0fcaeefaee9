package dev.reprise.core.simulator;

import dev.reprise.core.LaneId;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Edits;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Speech;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.state.Bodies;
import dev.reprise.core.state.Checkpoint;
import dev.reprise.core.state.Document;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Link;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Part;
import dev.reprise.core.state.Pin;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Ref;
import dev.reprise.core.state.Run;
import dev.reprise.core.state.Versioned;
import dev.reprise.core.testing.MemoryBucket;
import dev.reprise.core.testing.MemoryStore;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the promises at every write, from the rows and from each body as it was first stored. It
 * shares the stored formats with the engine, and none of its logic.
 */
final class Referee {
  /** A second that makes the first generation of the ear fail. */
  static final byte UNHEARABLE = 120;

  /** A second that makes the ear kill its worker. */
  static final byte LETHAL = 121;

  /** A history that is run alone prints every write. */
  static final boolean VERBOSE = Long.getLong("histories", 0) == 1;

  final Set<String> damaged = new HashSet<>();
  final Set<String> erased = new HashSet<>();
  private final MemoryBucket bucket;
  private final MemoryStore pristine = new MemoryStore();
  private final Map<Ref, Object> parsed = new HashMap<>();
  private final Map<String, Document> documents = new HashMap<>();
  private final Map<String, Map<String, Lane>> lanes = new HashMap<>();
  private final Map<LaneId, String> owners = new HashMap<>();
  long publications;

  Referee(MemoryBucket bucket) {
    this.bucket = bucket;
  }

  static void check(boolean holds, String promise) {
    if (!holds) {
      throw new AssertionError(promise);
    }
  }

  @Nullable Document document(String id) {
    return documents.get(id);
  }

  void stored(String key, byte[] bytes) {
    pristine.putIfAbsent(key, bytes);
  }

  void deleting(List<String> keys) {
    for (String key : keys) {
      check(!reachable(key.split("/", -1)[1]).contains(key), "P9: deleted what is reachable");
    }
  }

  /** The keys that a document's heads, run, publication and pins reach. */
  Set<String> reachable(String id) {
    Document document = documents.get(id);
    List<Ref> refs = new ArrayList<>();
    if (document != null) {
      keptLanes(document).forEach(lane -> lane.chain().forEach(link -> refs.add(link.ref())));
      Optional.ofNullable(document.run())
          .map(Run::content)
          .ifPresent(content -> refs.addAll(content.refs()));
      Optional.ofNullable(document.run()).map(Run::plan).ifPresent(plan -> refs.add(plan.ref()));
      for (Ref manifest :
          Stream.concat(
                  Stream.ofNullable(document.published()).map(Publication::manifest),
                  document.pins().stream().map(Pin::manifest))
              .toList()) {
        refs.add(manifest);
        refs.addAll(body(manifest, Manifest.class).refs());
      }
    }
    return refs.stream().map(Ref::key).collect(Collectors.toSet());
  }

  void committing(Catalog.Write write, String writer) {
    if (VERBOSE) {
      System.out.println(writer + " " + write);
    }
    String id = write.key().partition();
    String name = write.key().name();
    if (name.equals("document") && write instanceof Catalog.Put put) {
      Document after = Versioned.read(put.row().body(), Document.class);
      checkDocument(documents.put(id, after), after, writer);
    } else if (name.equals("document") && write instanceof Catalog.Delete) {
      check(reachable(id).isEmpty(), "P9: removed the row of a document that holds results");
      documents.remove(id);
    } else if (name.startsWith("lane/") && write instanceof Catalog.Put put) {
      Lane after = Versioned.read(put.row().body(), Lane.class);
      checkLane(documents.get(id), lanesOf(id).get(name), after, writer);
      lanesOf(id).put(name, after);
    } else if (name.startsWith("lane/") && write instanceof Catalog.Delete) {
      Lane removed = lanesOf(id).remove(name);
      check(
          !documents.containsKey(id) || !isKept(documents.get(id), removed),
          "P1: dropped the head of a lane");
    }
  }

  private void checkLane(
      @Nullable Document document, @Nullable Lane before, Lane after, String writer) {
    check(
        document != null && document.wants(after.id().run()) && document.isWanted(),
        "P4: a closed run wrote");
    boolean claims = after.epoch() == (before == null ? 1 : before.epoch() + 1);
    check(
        claims
            || (before != null
                && after.epoch() == before.epoch()
                && writer.equals(owners.get(after.id()))),
        "P4: a worker wrote to a lane that it had lost");
    owners.put(after.id(), writer);
    List<Link> old = before == null ? List.of() : before.chain();
    check(
        after.chain().size() >= old.size() && after.chain().subList(0, old.size()).equals(old),
        "P1: a committed checkpoint was lost");
    if (after.chain().size() > old.size()) {
      Set<Receipt.Key> held = accepted(document, after.subject());
      List<Receipt> receipts = body(after.head(), Checkpoint.class).receipts();
      check(
          receipts.stream().noneMatch(receipt -> held.contains(receipt.key())),
          "P1, P7: finished work was done again");
    }
  }

  private Set<Receipt.Key> accepted(Document document, String subject) {
    Stream<Receipt> committed =
        keptLanes(document)
            .filter(lane -> lane.subject().equals(subject))
            .flatMap(lane -> lane.chain().stream())
            .filter(link -> isIntact(link.ref()))
            .flatMap(link -> body(link.ref(), Checkpoint.class).receipts().stream());
    Stream<Receipt> published =
        Stream.ofNullable(document.published())
            .filter(
                pointer -> pointer.content().id().equals(subject) && isIntact(pointer.manifest()))
            .flatMap(pointer -> body(pointer.manifest(), Manifest.class).entries().stream())
            .flatMap(entry -> entry.parts().stream())
            .filter(link -> isIntact(link.ref()))
            .flatMap(link -> body(link.ref(), Part.class).receipts().stream());
    return Stream.concat(committed, published)
        .filter(receipt -> receipt.value() != null)
        .map(Receipt::key)
        .collect(Collectors.toSet());
  }

  private void checkDocument(@Nullable Document before, Document after, String writer) {
    if (before == null) {
      check(after.published() == null, "P3: published without a run");
      return;
    }
    check(after.revision() >= before.revision(), "revisions only grow");
    check(
        after.visible() != null
            || before.visible() == null
            || !after.isWanted()
            || (after.failure() != null && !damaged.isEmpty()),
        "P3: the old document left before a new one came");
    check(
        after.discarded()
            || !before.discarded()
            || writer.startsWith("add")
            || !after.source().equals(before.source()),
        "P4: a discarded document came back by itself");
    check(
        after.pins().containsAll(before.pins()) || writer.startsWith("unpin"),
        "P9: a pin was lost");
    Publication published = after.published();
    if (published == null && before.published() != null) {
      erased.add(after.id());
    }
    if (published != null && !published.equals(before.published())) {
      publications++;
      check(
          before.wants(published.manifest().token()) && before.isWanted(),
          "P4: a closed run published");
      Manifest manifest = body(published.manifest(), Manifest.class);
      check(manifest.source().equals(before.source()), "P4: published another version");
      check(
          manifest.latest().stream()
              .allMatch(
                  entry ->
                      entry
                          .model()
                          .generation()
                          .equals(before.blueprint().generations().get(entry.model().name()))),
          "published another generation");
      checkWhole(
          new PublishedDocument(
              new Bodies(pristine), manifest, after.revision(), published.health(), Edits.NONE));
    }
  }

  /** Every value must be just what one undisturbed pass over the source gives. */
  void checkWhole(PublishedDocument document) {
    Manifest manifest = document.manifest();
    byte[] source = bucket.bytesOf(manifest.source());
    Map<Span, String> heard = new HashMap<>();
    for (Manifest.Entry output : manifest.outputs()) {
      List<PublishedDocument.Result> results = document.results(output, Span.ALL).toList();
      if (output.kind().equals(Speech.KIND)) {
        long end = 0;
        for (PublishedDocument.Result result : results) {
          check(result.span().start() == end, "P3: a window is missing or doubled");
          end = result.span().end();
          checkSpeech(
              output.model(),
              result,
              Arrays.copyOfRange(
                  source,
                  (int) (result.span().start() / Times.SECOND_NS),
                  (int) (end / Times.SECOND_NS)));
          if (result.value() != null && output.name().equals("speech")) {
            heard.put(result.span(), result.value().findValue("text").asText());
          }
        }
        check(end == source.length * Times.SECOND_NS, "P3: the last windows are missing");
      } else if (manifest.withheld().isEmpty()) {
        check(results.size() == heard.size(), "P3: a derived output does not cover its input");
        for (PublishedDocument.Result result : results) {
          check(
              result.value() == null
                  ? result.error().contains("died")
                  : result
                      .value()
                      .get("text")
                      .asText()
                      .equals(output.model().generation() + ":" + heard.get(result.span())),
              "P2, P6: a wrong derived value");
        }
      }
    }
  }

  private static void checkSpeech(Model model, PublishedDocument.Result result, byte[] seconds) {
    if (result.value() == null) {
      check(
          result.error().contains("died")
              || IntStream.range(0, seconds.length).anyMatch(i -> seconds[i] == UNHEARABLE),
          "a sound window was given up");
    } else {
      check(
          result
              .value()
              .findValue("text")
              .asText()
              .matches(" " + ToyKinds.word(model, ToyMedia.floats(seconds)) + "[.!]"),
          "P2, P6: a wrong value");
    }
  }

  private boolean isIntact(Ref ref) {
    return !damaged.contains(ref.key());
  }

  private Stream<Lane> keptLanes(Document document) {
    return lanesOf(document.id()).values().stream().filter(lane -> isKept(document, lane));
  }

  private static boolean isKept(Document document, Lane lane) {
    return lane.id().run().compareTo(document.keptAfter()) > 0;
  }

  private Map<String, Lane> lanesOf(String id) {
    return lanes.computeIfAbsent(id, unused -> new HashMap<>());
  }

  private <T> T body(Ref ref, Class<T> type) {
    check(pristine.objects.containsKey(ref.key()), "P3: a row names a body that was never written");
    return type.cast(parsed.computeIfAbsent(ref, unused -> new Bodies(pristine).read(ref, type)));
  }
}
