package dev.reprise.core.document;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.output.Input;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values of the outputs that look at pictures, and the words by which a search finds them. */
public sealed interface Seen {
  Map<String, Class<? extends Seen>> KINDS =
      Map.of(
          Detections.KIND, Detections.class,
          Labels.KIND, Labels.class,
          Writing.KIND, Writing.class,
          Description.KIND, Description.class);

  /** Words for a span. */
  record Caption(Span span, String text, Aspect aspect) {}

  static Seen of(Input input) {
    return Json.read(input.value(), requireNonNull(KINDS.get(input.kind())));
  }

  /** What is sure enough to be found by, in the value of this span. */
  List<Caption> captions(Span span);

  /** The value of a {@code detect} output. {@code people} is the most in any one frame. */
  record Detections(List<Detection> objects, int people) implements Seen {
    public static final String KIND = "detect";

    private static final double SURE = 0.9;

    @Override
    public List<Caption> captions(Span span) {
      return listed(span, sure(), Aspect.OBJECTS);
    }

    public List<String> sure() {
      return objects.stream().filter(one -> one.score() >= SURE).map(Detection::label).toList();
    }
  }

  /** A box is left, top, right and bottom, in fractions of the frame. */
  record Detection(String label, double score, List<Double> box, long frameNs) {}

  /** The value of a {@code classify} output, best first. */
  record Labels(List<Label> labels) implements Seen {
    public static final String KIND = "classify";

    private static final double SURE = 0.8;

    @Override
    public List<Caption> captions(Span span) {
      return listed(span, sure(), Aspect.OBJECTS);
    }

    public List<String> sure() {
      return labels.stream().filter(one -> one.score() >= SURE).map(Label::label).toList();
    }
  }

  /** A label with its probability. */
  record Label(String label, double score) {}

  /** The value of an {@code ocr} output, by first appearance and then in reading order. */
  record Writing(List<Line> lines) implements Seen {
    public static final String KIND = "ocr";

    private static final double SURE = 0.8;

    /** Lines that come and go together are read as one text. */
    @Override
    public List<Caption> captions(Span span) {
      Map<Span, String> texts = new LinkedHashMap<>();
      for (Line line : lines) {
        if (line.score() >= SURE && line.text().length() > 1) {
          texts.merge(new Span(line.startNs(), line.endNs()), line.text(), (a, b) -> a + " " + b);
        }
      }
      return texts.entrySet().stream()
          .map(text -> new Caption(text.getKey(), text.getValue(), Aspect.WRITING))
          .toList();
    }
  }

  /** A line of text, for as long as it is shown. */
  record Line(String text, double score, List<Double> box, long startNs, long endNs) {}

  /** The value of a {@code describe} output. */
  record Description(String scene, List<String> people, List<String> actions, List<String> objects)
      implements Seen {
    public static final String KIND = "describe";

    @Override
    public List<Caption> captions(Span span) {
      return Stream.of(
              listed(span, List.of(scene), Aspect.DESCRIPTION),
              listed(span, people, Aspect.PEOPLE),
              listed(span, actions, Aspect.ACTIONS),
              listed(span, objects, Aspect.OBJECTS))
          .flatMap(List::stream)
          .toList();
    }
  }

  private static List<Caption> listed(Span span, List<String> names, Aspect aspect) {
    String text = names.stream().distinct().collect(Collectors.joining(", "));
    return text.isEmpty() ? List.of() : List.of(new Caption(span, text, aspect));
  }
}
