package dev.reprise.core.output;

import dev.reprise.core.Span;
import dev.reprise.core.plan.Boundary;
import java.util.List;

/** Finds boundaries of one sort, a fixed slice of the source at a time. */
public interface Detector {
  String name();

  /** Raised when the same source would give other boundaries. */
  int version();

  Medium reads();

  /** The boundaries that lie in the slice, in order. It may read a little beyond either end. */
  List<Boundary> detect(Span slice, Media media);
}
