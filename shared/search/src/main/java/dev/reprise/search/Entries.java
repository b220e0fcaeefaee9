package dev.reprise.search;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.Aspect;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.PictureVector;
import dev.reprise.core.document.PublishedDocument;
import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Speakers;
import dev.reprise.core.document.Token;
import dev.reprise.core.output.Input;
import dev.reprise.core.state.Manifest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;

/** A document's entries: one for each passage, and for each shot that has a vector. */
final class Entries {
  /** How far a phrase can run on from the passage that it begins in. */
  static final int RUN_ON_WORDS = 8;

  private final Stretch stretch;
  private final Manifest manifest;
  private final Speakers speakers;
  private final Surroundings surroundings;
  private final List<String> tags;
  private final List<Document> made = new ArrayList<>();

  private record Line(Span span, String text) {}

  /** What the outputs that a passage was cut from know of it. */
  private record Origin(Aspect aspect, String following, List<String> speakers) {}

  private Entries(Stretch stretch) {
    this.stretch = stretch;
    manifest = stretch.document().manifest();
    speakers = stretch.document().speakers();
    surroundings = new Surroundings(stretch);
    tags = Fields.tags(manifest.content().type(), manifest.source().metadata());
  }

  static Stream<List<Document>> of(PublishedDocument document) {
    return Stretch.all(document).map(stretch -> new Entries(stretch).make());
  }

  /** A passage that no output has embedded is found by its words alone. */
  private List<Document> make() {
    Map<Line, Origin> passages = new LinkedHashMap<>();
    cutWording(passages);
    cutSeen(passages);
    Set<Line> plain = new LinkedHashSet<>(passages.keySet());
    for (Manifest.Entry output : stretch.outputs(Set.of(Passage.KIND))) {
      Space space = new Space(Space.Kind.TEXTS, requireNonNull(output.model()));
      for (Input input : stretch.values(output)) {
        Passage passage = Json.read(input.value(), Passage.class);
        Line line = new Line(input.span(), passage.text());
        plain.remove(line);
        Origin origin = passages.get(line);
        if (origin != null || !isCorrected(line.span())) {
          add(line, origin != null ? origin : during(line.span(), Aspect.SPEECH))
              .ifPresent(fields -> Fields.addVector(fields, space, passage.floats()));
        }
      }
    }
    plain.forEach(line -> add(line, requireNonNull(passages.get(line))));
    stretch.outputs(Set.of(PictureVector.KIND)).forEach(this::addShots);
    return made;
  }

  /** A correction shows at once, and its passage is embedded again only later. */
  private boolean isCorrected(Span span) {
    return stretch.document().edits().corrections().stream()
        .anyMatch(correction -> correction.span().touches(span));
  }

  private Origin during(Span span, Aspect aspect) {
    return new Origin(aspect, "", speakers.talkingIn(span));
  }

  private void cutWording(Map<Line, Origin> passages) {
    List<List<Token>> cut =
        stretch.document().wording().stream()
            .flatMap(output -> stretch.values(output).stream())
            .flatMap(input -> Passage.cut(input).stream())
            .toList();
    for (int i = 0; i < cut.size(); i++) {
      List<Token> following =
          cut.subList(i + 1, cut.size()).stream()
              .flatMap(List::stream)
              .limit(RUN_ON_WORDS)
              .toList();
      List<String> saidBy =
          speakers.attribute(cut.get(i)).stream()
              .map(Token::speaker)
              .filter(Objects::nonNull)
              .distinct()
              .toList();
      passages.put(line(cut.get(i)), new Origin(Aspect.SPEECH, Token.line(following), saidBy));
    }
  }

  private void cutSeen(Map<Line, Origin> passages) {
    for (Manifest.Entry output : stretch.outputs(Seen.KINDS.keySet())) {
      for (Input input : stretch.values(output)) {
        for (Seen.Caption caption : Seen.of(input).captions(input.span())) {
          Passage.cut(caption)
              .forEach(
                  words -> passages.put(line(words), during(caption.span(), caption.aspect())));
        }
      }
    }
  }

  private static Line line(List<Token> words) {
    return new Line(Token.extent(words), Token.line(words));
  }

  private void addShots(Manifest.Entry output) {
    for (Input input : stretch.values(output)) {
      PictureVector vector = Json.read(input.value(), PictureVector.class);
      Space space =
          new Space(
              vector.searchable() ? Space.Kind.CLIP : Space.Kind.PICTURES,
              requireNonNull(output.model()));
      add(new Line(input.span(), ""), during(input.span(), Aspect.PICTURE))
          .ifPresent(fields -> Fields.addVector(fields, space, vector.floats()));
    }
  }

  private Optional<Document> add(Line line, Origin origin) {
    if (!stretch.owns(line.span())) {
      return Optional.empty();
    }
    Entry entry =
        new Entry(
            manifest.document(),
            manifest.source().name(),
            manifest.content().type(),
            origin.aspect(),
            line.span(),
            Words.composed(line.text()),
            surroundings.during(line.span(), origin.speakers()));
    Document fields = Fields.of(entry, origin.following(), tags);
    made.add(fields);
    return Optional.of(fields);
  }
}
