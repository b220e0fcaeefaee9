package dev.reprise.search;

import dev.reprise.core.Digests;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Edits;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.output.Model;
import dev.reprise.core.plan.Plan;
import dev.reprise.core.plan.Window;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.state.Bodies;
import dev.reprise.core.state.Content;
import dev.reprise.core.state.Coverage;
import dev.reprise.core.state.Link;
import dev.reprise.core.state.Manifest;
import dev.reprise.core.state.Part;
import dev.reprise.core.state.PlanRef;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Publication;
import dev.reprise.core.state.Receipt;
import dev.reprise.core.state.Ref;
import dev.reprise.core.testing.MemoryStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A document to publish, put together from outputs' values. Times are in seconds. */
final class Draft {
  static final String CONTENT = "0123456789ab";
  private static final int WINDOW_S = 10;

  final String name;
  private final Map<Output, List<Receipt>> outputs = new LinkedHashMap<>();
  private Timeline.Type type = Timeline.Type.AUDIO;
  private Map<String, String> metadata = Map.of();
  private String generation = "g1";
  private Edits edits = Edits.NONE;
  private int windows;

  private record Output(String kind, String generation) {}

  Draft(String name) {
    this.name = name;
  }

  Draft of(Timeline.Type sort) {
    type = sort;
    return this;
  }

  Draft with(Map<String, String> pairs) {
    metadata = pairs;
    return this;
  }

  Draft with(Edits users) {
    edits = users;
    return this;
  }

  /** The model that makes the values from here on. */
  Draft by(String modelGeneration) {
    generation = modelGeneration;
    return this;
  }

  /** A window of speech that no output has embedded. */
  Draft says(String text) {
    Span span = window(windows++);
    List<Speech.Word> words =
        Stream.of(text.split(" ", -1))
            .map(word -> new Speech.Word(" " + word, span.start(), span.end(), 1))
            .toList();
    return has(Speech.KIND, new Speech("en", false, List.of(new Speech.Phrase(words))));
  }

  Draft says(String text, double angle) {
    return says(text, Compass.at(angle));
  }

  Draft says(String text, float[] vector) {
    return says(text).means(text, vector);
  }

  /** Begins a window with no speech. */
  Draft shot() {
    windows++;
    return of(Timeline.Type.VIDEO);
  }

  Draft means(String text, float[] vector) {
    return has(Passage.KIND, Passage.of(Token.ofText(text, 0), vector));
  }

  Draft shows(int people, String... objects) {
    List<Seen.Detection> found =
        Stream.of(objects).map(label -> new Seen.Detection(label, 0.95, List.of(), 0)).toList();
    return of(Timeline.Type.VIDEO).has(Seen.Detections.KIND, new Seen.Detections(found, people));
  }

  /** A value for the latest window. */
  Draft has(String kind, Object value) {
    return has(kind, window(windows - 1), value);
  }

  Draft has(String kind, Span span, Object value) {
    outputs
        .computeIfAbsent(new Output(kind, generation), unused -> new ArrayList<>())
        .add(new Receipt("id", span, 0, "", 1, Json.tree(value), null, null, null));
    return this;
  }

  private static Span window(int ordinal) {
    return new Span(
        ordinal * Times.SECOND_NS * WINDOW_S, (ordinal + 1) * Times.SECOND_NS * WINDOW_S);
  }

  PublishedDocument published(MemoryStore store) {
    Bodies bodies = new Bodies(store);
    String id = Digests.id(name);
    List<Window> spans =
        IntStream.range(0, Math.max(1, windows))
            .mapToObj(ordinal -> new Window(window(ordinal), List.of()))
            .toList();
    Ref plan = bodies.write(id, "run/plan", new Plan("plan", spans));
    List<Manifest.Entry> entries = new ArrayList<>();
    outputs.forEach(
        (output, receipts) ->
            entries.add(
                new Manifest.Entry(
                    "output" + entries.size(),
                    output.kind(),
                    "id",
                    new Model("a/b", output.generation()),
                    true,
                    new Coverage(1, 0, 0, Map.of(), Problems.NONE),
                    List.of(Link.to(bodies.write(id, "run/part", new Part(receipts)), receipts)))));
    Manifest manifest =
        new Manifest(
            id,
            new Source(name, 1, "", "", metadata),
            new Content(CONTENT, 1, type, "any", true, 9, List.of(), plan, null),
            new PlanRef("plan", spans.size(), plan),
            entries,
            List.of());
    return new PublishedDocument(bodies, manifest, 1, Publication.Health.WHOLE, edits);
  }
}
