package dev.reprise.search;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.output.Input;
import dev.reprise.core.plan.Window;
import dev.reprise.core.state.Manifest;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A run of a document's windows, which is as much of it as is held in memory at once. */
record Stretch(PublishedDocument document, Span span) {
  private static final int WINDOWS = 256;

  static Stream<Stretch> all(PublishedDocument document) {
    List<Window> windows = document.plan().windows();
    return IntStream.iterate(0, first -> first < windows.size(), first -> first + WINDOWS)
        .mapToObj(
            first ->
                new Span(
                    first == 0 ? 0 : windows.get(first).span().start(),
                    first + WINDOWS < windows.size()
                        ? windows.get(first + WINDOWS).span().start()
                        : Long.MAX_VALUE))
        .map(span -> new Stretch(document, span));
  }

  List<Manifest.Entry> outputs(Set<String> kinds) {
    return document.manifest().outputs().stream()
        .filter(output -> kinds.contains(output.kind()))
        .toList();
  }

  /** The values that touch the stretch. */
  List<Input> values(Manifest.Entry output) {
    return document
        .results(output, span)
        .filter(result -> result.value() != null)
        .map(result -> new Input(output.kind(), result.span(), requireNonNull(result.value())))
        .toList();
  }

  /** What runs across two stretches belongs to the first. */
  boolean owns(Span part) {
    return span.start() <= part.start() && part.start() < span.end();
  }
}
