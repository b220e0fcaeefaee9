package dev.reprise.core.search;

import dev.reprise.core.document.Aspect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A passage or a shot that answers a query.
 *
 * @param id its document's
 * @param startNs zero in a text, where {@code startByte} says where it is
 * @param text empty for a shot that was found by its looks
 * @param highlights the query's words in {@code text}, in order and apart
 * @param score from 0 to 1
 * @param vector the named vector that it belongs to
 * @param thumbnailNs what to ask {@code PublishedDocument.thumbnail} for, if the source has
 *     pictures
 * @param details only if the query asked for hits in full
 */
public record Hit(
    String id,
    String name,
    long startNs,
    long endNs,
    @Nullable Long startByte,
    @Nullable Long endByte,
    String text,
    List<Range> highlights,
    double score,
    Aspect vector,
    @Nullable Long thumbnailNs,
    @Nullable Details details) {

  /** Counts UTF-16 units, as Java's and JavaScript's strings do. The end is not included. */
  public record Range(int start, int end) {}

  /**
   * What the filters know of a moment.
   *
   * @param people the most in one frame, if objects were looked for
   */
  public record Details(
      List<String> speakers, List<String> objects, List<String> labels, @Nullable Integer people) {}
}
