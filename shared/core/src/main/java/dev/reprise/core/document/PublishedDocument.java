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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One whole revision of a document, with the user's names and corrections laid over it. Parts are
 * read as they are needed, and checked as they are.
 */
public final class PublishedDocument {
  private final Bodies bodies;
  private final Manifest manifest;
  private final long revision;
  private final Publication.Health health;
  private final Edits edits;
  private @Nullable Plan plan;
  private @Nullable Speakers speakers;

  /** Every window has the same channels, so any that has been read can name them. */
  private @Nullable Speech lastHeard;

  /** One receipt, placed in the plan. It has a value or an error. */
  public record Result(
      int ordinal, int subIndex, Span span, @Nullable JsonNode value, @Nullable String error) {}

  public PublishedDocument(
      Bodies bodies, Manifest manifest, long revision, Publication.Health health, Edits edits) {
    this.edits = edits;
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

  public synchronized Plan plan() {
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
    return first(isText() ? TextKind.NAME : Speech.KIND);
  }

  /** An output's results that touch a span, in order. */
  public Stream<Result> results(Manifest.Entry output, Span within) {
    return output.parts().stream().flatMap(part -> results(part, within));
  }

  /** The same, for one part. */
  public Stream<Result> results(Link link, Span within) {
    boolean isCorrected =
        !edits.corrections().isEmpty()
            && transcript().filter(entry -> entry.parts().contains(link)).isPresent();
    return stored(link, within).map(result -> isCorrected ? corrected(result) : result);
  }

  private Result corrected(Result result) {
    return result.value() == null
        ? result
        : new Result(
            result.ordinal(),
            result.subIndex(),
            result.span(),
            edits.corrected(result.value(), result.span(), manifest.content().id()),
            null);
  }

  private Stream<Result> stored(Link link, Span within) {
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

  /** The whole of a text, as it was saved. */
  public String savedText() {
    return values(wording(), TextKind.Value.class)
        .map(TextKind.Value::text)
        .collect(Collectors.joining());
  }

  /** The spoken words that begin within a span, each with its speaker if there are any. */
  public List<Token> spoken(Span within) {
    List<Token> words = new ArrayList<>();
    transcript().stream()
        .flatMap(entry -> entry.parts().stream())
        .flatMap(part -> stored(part, within))
        .forEachOrdered(
            result -> {
              Speech speech =
                  Mending.of(
                      speech(result),
                      result.span(),
                      edits.correctionsIn(result.span()),
                      manifest.content().id());
              List<Token> tokens = speech.tokens(result.ordinal(), result.subIndex());
              words.addAll(
                  speech.channels() != null || hasSpeakerOutput()
                      ? speakers().attribute(tokens)
                      : tokens);
            });
    return words.stream()
        .filter(
            token -> token.span().start() >= within.start() && token.span().start() < within.end())
        .toList();
  }

  /**
   * The transcript's channels, else the speakers of the first {@code diarize} output, else none.
   */
  public Speakers speakers() {
    if (speakers == null) {
      Diarization found =
          channels() != null
              ? Diarization.ofChannels(values(transcript(), Speech.class).toList())
              : values(first(Diarization.KIND), Diarization.class)
                  .findFirst()
                  .orElse(Diarization.NONE);
      speakers = edits.names().over(manifest.content().id(), found);
    }
    return speakers;
  }

  public boolean hasSpeakerOutput() {
    return first(Diarization.KIND).isPresent();
  }

  public Edits edits() {
    return edits;
  }

  /** Each window of the transcript, in order, before any correction. */
  Map<Span, Speech> heard() {
    Map<Span, Speech> heard = new LinkedHashMap<>();
    transcript().stream()
        .flatMap(entry -> entry.parts().stream())
        .flatMap(part -> stored(part, Span.ALL))
        .forEachOrdered(result -> heard.put(result.span(), speech(result)));
    return heard;
  }

  /** A window that failed has no words but those that the user gives it. */
  private Speech speech(Result result) {
    if (result.value() == null) {
      return new Speech(null, true, List.of(), channels());
    }
    lastHeard = Json.read(result.value(), Speech.class);
    return lastHeard;
  }

  private @Nullable List<String> channels() {
    return Optional.ofNullable(lastHeard)
        .or(() -> values(transcript(), Speech.class).findFirst())
        .map(Speech::channels)
        .orElse(null);
  }

  private <T> Stream<T> values(Optional<Manifest.Entry> output, Class<T> type) {
    return output.stream()
        .flatMap(entry -> results(entry, Span.ALL))
        .flatMap(result -> Stream.ofNullable(result.value()))
        .map(value -> Json.read(value, type));
  }

  private Optional<Manifest.Entry> transcript() {
    return wording().filter(entry -> !isText());
  }

  private Optional<Manifest.Entry> first(String kind) {
    return manifest.outputs().stream().filter(entry -> entry.kind().equals(kind)).findFirst();
  }
}
