package dev.reprise.search;

import dev.reprise.core.document.Aspect;
import dev.reprise.core.output.Model;
import dev.reprise.core.search.SearchQuery;
import java.util.Optional;

/**
 * The vectors of one model generation. Each space has fields of its own, so that a query is never
 * compared with the vectors of another generation.
 */
record Space(Kind kind, Model model) {
  private static final String SKETCH = "sketch ";

  /** What the vectors were made from. */
  enum Kind {
    TEXTS,
    PICTURES,
    /** Pictures, by a model that embeds texts in the same space. */
    CLIP
  }

  static Optional<Space> ofSketchField(String field) {
    if (!field.startsWith(SKETCH)) {
      return Optional.empty();
    }
    String[] parts = field.split(" ", 4);
    return Optional.of(new Space(Kind.valueOf(parts[1]), new Model(parts[3], parts[2])));
  }

  private String name() {
    return kind + " " + model.generation() + " " + model.name();
  }

  String sketchField() {
    return SKETCH + name();
  }

  String vectorField() {
    return "vector " + name();
  }

  boolean answers(SearchQuery query) {
    return query.by() != SearchQuery.By.WORDS
        && switch (kind) {
          case TEXTS -> query.vector() != Aspect.PICTURE;
          case PICTURES -> query.picture() != null;
          case CLIP -> query.vector() == Aspect.PICTURE || query.vector() == Aspect.COMBINED;
        };
  }

  /**
   * A cosine on the scale of the other spaces. CLIP's lie in narrow bands: about 0.2 for any text
   * and 0.35 for a close one, and about 0.5 for any picture.
   */
  float nearness(float cosine, boolean toPicture) {
    if (kind != Kind.CLIP) {
      return cosine;
    }
    return toPicture ? (cosine - 0.5f) * 2 : (cosine - 0.2f) * 5;
  }
}
