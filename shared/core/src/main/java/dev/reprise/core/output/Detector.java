package dev.reprise.core.output;

import dev.reprise.core.Span;
import dev.reprise.core.plan.Boundary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds boundaries of one sort, a fixed slice of the source at a time. */
public interface Detector {
  /** The name of the detector whose boundaries lie between words. */
  String SILENCE = "silence";

  /** The name of the detector whose boundaries begin shots. */
  String CUT = "cut";

  String MEANING = "meaning";

  String name();

  /** Raised when the same source would give other boundaries. */
  int version();

  Medium reads();

  /** Null if it needs no model. */
  default @Nullable String defaultModel() {
    return null;
  }

  /** This detector with its model. Loads nothing. */
  default Detector using(Model model) {
    return this;
  }

  /** Loads what {@link #detect} needs, so that a slow download is never blamed on a slice. */
  default void prepare() {}

  /** The boundaries that lie in the slice, in order. It may read a little beyond either end. */
  List<Boundary> detect(Span slice, Media media);
}
