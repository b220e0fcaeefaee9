package dev.reprise.core.document;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.output.Medium;
import dev.reprise.core.plan.Plan;
import dev.reprise.core.state.Bodies;
import dev.reprise.core.state.Link;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Part;
import dev.reprise.core.state.Publication;
import dev.reprise.core.text.TextKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One whole revision of a document. Parts are read as they are needed, and checked as they are. */
public final class PublishedDocument {
  private final Bodies bodies;
  private final Manifest manifest;
  private final long revision;
  private final Publication.Health health;
  private @Nullable Plan plan;

  /** One receipt, placed in the plan. It has a value or an error. */
  public record Result(
      int ordinal, int subIndex, Span span, @Nullable JsonNode value, @Nullable String error) {}

  public PublishedDocument(
      Bodies bodies, Manifest manifest, long revision, Publication.Health health) {
    this.bodies = bodies;
    this.manifest = manifest;
    this.revision = revision;
    this.health = health;
  }

  public Manifest manifest() {
    return manifest;
  }

  public long revision() {
    return revision;
  }

  public Publication.Health health() {
    return health;
  }

  public boolean isText() {
    return manifest.content().has(Medium.TEXT);
  }

  public Plan plan() {
    if (plan == null) {
      plan = bodies.read(manifest.plan().ref(), Plan.class);
    }
    return plan;
  }

  /** The shots that touch a span. A still picture is one shot, and a sound or a text has none. */
  public List<Span> shots(Span within) {
    return manifest.content().has(Medium.PICTURE)
        ? plan().shots().stream().filter(within::touches).toList()
        : List.of();
  }

  public Optional<Jpeg> poster() {
    return Optional.ofNullable(manifest.content().poster())
        .map(ref -> bodies.read(ref, Jpeg.class));
  }

  /** The thumbnail of the shot that is shown at a time. */
  public Optional<Jpeg> thumbnail(long timeNs) {
    return manifest.output(Thumbnails.NAME).stream()
        .flatMap(output -> results(output, new Span(timeNs, timeNs)))
        .reduce((endingThere, beginningThere) -> beginningThere)
        .map(Result::value)
        .map(value -> Json.read(value, Jpeg.class));
  }

  /** The output that holds the words: the first transcript, or the text itself. */
  public Optional<Manifest.Entry> wording() {
    String kind = isText() ? TextKind.NAME : Speech.KIND;
    return manifest.outputs().stream().filter(entry -> entry.kind().equals(kind)).findFirst();
  }

  /** An output's results that touch a span, in order. */
  public Stream<Result> results(Manifest.Entry output, Span within) {
    return output.parts().stream().flatMap(part -> results(part, within));
  }

  /** The same, for one part. */
  public Stream<Result> results(Link link, Span within) {
    return Stream.of(link)
        .filter(part -> part.span().touches(within))
        .flatMap(part -> bodies.read(part.ref(), Part.class).receipts().stream())
        .filter(receipt -> receipt.span().touches(within))
        .map(
            receipt ->
                new Result(
                    requireNonNullElseGet(
                        receipt.ordinal(), () -> plan().ordinalAt(receipt.span().start())),
                    receipt.subIndex(),
                    receipt.span(),
                    receipt.shown(),
                    receipt.failure() == null ? null : receipt.failure().message()));
  }

  /** The spoken words that begin within a span. */
  public List<Token> spoken(Span within) {
    return wording().filter(entry -> !isText()).stream()
        .flatMap(entry -> results(entry, within))
        .flatMap(
            result ->
                Stream.ofNullable(result.value())
                    .flatMap(
                        value ->
                            Json.read(value, Speech.class)
                                .tokens(result.ordinal(), result.subIndex())
                                .stream()))
        .filter(
            token -> token.span().start() >= within.start() && token.span().start() < within.end())
        .toList();
  }
}
