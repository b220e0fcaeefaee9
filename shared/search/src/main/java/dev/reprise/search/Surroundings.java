package dev.reprise.search;

import dev.reprise.core.Span;
import dev.reprise.core.document.Seen;
import dev.reprise.core.output.Input;
import dev.reprise.core.search.Hit;
import dev.reprise.core.state.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What is seen and labelled during one stretch. */
final class Surroundings {
  private static final String VECTOR_LABELS = "vector_labels";

  private final List<During<String>> objects = new ArrayList<>();
  private final List<During<String>> labels = new ArrayList<>();
  private final List<During<Integer>> people = new ArrayList<>();

  private record During<T>(Span span, T value) {}

  Surroundings(Stretch stretch) {
    for (Manifest.Entry output : stretch.outputs(Seen.KINDS.keySet())) {
      for (Input input : stretch.values(output)) {
        Seen seen = Seen.of(input);
        if (seen instanceof Seen.Detections found) {
          note(objects, input, found.sure());
          note(people, input, List.of(found.people()));
        } else if (seen instanceof Seen.Labels ranked) {
          note(labels, input, ranked.sure());
        } else if (seen instanceof Seen.Description description) {
          note(objects, input, description.objects());
        }
      }
    }
    for (Manifest.Entry output : stretch.outputs(Set.of(VECTOR_LABELS))) {
      for (Input input : stretch.values(output)) {
        note(labels, input, input.value().findValuesAsText("label"));
      }
    }
  }

  private static <T> void note(List<During<T>> list, Input input, List<T> values) {
    values.forEach(value -> list.add(new During<>(input.span(), value)));
  }

  Hit.Details during(Span span, List<String> speakers) {
    return new Hit.Details(
        speakers,
        within(span, objects),
        within(span, labels),
        within(span, people).stream().max(Integer::compare).orElse(null));
  }

  private static <T> List<T> within(Span span, List<During<T>> list) {
    return list.stream()
        .filter(one -> overlap(one.span(), span))
        .map(During::value)
        .distinct()
        .toList();
  }

  /** Neighbours only touch. A still picture lasts no time, so touching is all that it can do. */
  private static boolean overlap(Span one, Span other) {
    return (one.length() == 0 || other.length() == 0)
        ? one.touches(other)
        : one.start() < other.end() && other.start() < one.end();
  }
}
