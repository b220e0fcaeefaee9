package dev.reprise.outputs.insight;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.reprise.core.Span;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Place;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Piece;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The {@code entity_timelines} insight: when each entity and object comes and goes. */
final class Timelines {
  static final Kind KIND =
      WholeInsight.of(
          Insight.ENTITY_TIMELINES,
          Timelines::tell,
          Insight.ENTITIES.kind(),
          Insight.OBJECT_ENTITIES.kind());

  private static final String OBJECT = "object";

  /** One entity or object, and where it is mentioned or seen. */
  record Presence(String name, String type, List<Place> places) {
    boolean isSeen() {
      return type.equals(OBJECT) || type.equals(Entities.DESCRIBED);
    }
  }

  /** {@code place} runs from the start of the first of its spans to the end of the last. */
  record Timeline(@JsonUnwrapped Place place, String name, String type, List<Place> spans) {}

  /** In order of first appearance. */
  record Value(List<Timeline> timelines) {}

  private Timelines() {}

  static List<Presence> presences(Piece whole) {
    return Stream.concat(
            WholeInsight.read(whole, Insight.ENTITIES.kind(), Entities.Value.class).stream()
                .flatMap(value -> value.getValue().entities().stream())
                .map(entity -> new Presence(entity.name(), entity.type(), entity.mentions())),
            WholeInsight.read(whole, Insight.OBJECT_ENTITIES.kind(), ObjectEntities.Value.class)
                .stream()
                .flatMap(value -> value.getValue().objects().stream())
                .map(thing -> new Presence(thing.name(), OBJECT, thing.appearances())))
        .toList();
  }

  private static Object tell(Piece whole) {
    List<Timeline> timelines =
        presences(whole).stream()
            .map(Timelines::timeline)
            .sorted(Comparator.comparingLong(timeline -> timeline.place().span().start()))
            .toList();
    return timelines.isEmpty() ? Insight.ENTITY_TIMELINES.withoutInput() : new Value(timelines);
  }

  private static Timeline timeline(Presence presence) {
    List<Place> places = presence.places();
    return new Timeline(
        joined(places, Long.MAX_VALUE).get(0),
        presence.name(),
        presence.type(),
        joined(places, Wording.stretch(places.get(0).isInText())));
  }

  /** In order, with those that are at most {@code gap} apart made one. */
  static List<Place> joined(List<Place> places, long gap) {
    Deque<Span> spans = new ArrayDeque<>();
    for (Span span :
        places.stream().map(Place::span).sorted(Comparator.comparingLong(Span::start)).toList()) {
      boolean near = !spans.isEmpty() && span.start() - spans.getLast().end() <= gap;
      spans.add(near ? spans.removeLast().union(span) : span);
    }
    return spans.stream().map(span -> Place.of(span, places.get(0).isInText())).toList();
  }
}
