package dev.reprise.core.insight;

import dev.reprise.core.Times;
import dev.reprise.core.output.Medium;
import dev.reprise.core.state.Content;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The twelve kinds of output that tell something of a whole document, from stored outputs alone.
 */
public enum Insight {
  SUMMARY("words that were spoken, written or described"),
  CHAPTERS("words that were spoken, written or described"),
  EVENTS("words that were spoken, written or described"),
  ENTITIES("words, or descriptions of people"),
  OBJECT_ENTITIES("objects that were detected or described"),
  STATS("words, objects or labels"),
  NOVELTY("vectors of words or pictures"),
  SPEAKER_STATS("speakers (`--with speakers` finds them)"),
  SENTIMENT("words that were spoken or written"),
  NAMES("words that were spoken or written"),
  ENTITY_TIMELINES("entities or object entities"),
  COOCCURRENCE("entities or object entities");

  /** All that an insight reads is in memory at once, which sets these two limits. */
  private static final int MOST_HOURS = 48;

  private static final int MOST_TEXT_MIB = 4;

  static final String TOO_LONG =
      "the source is longer than %d hours, or %d MiB of text. Add it in parts"
          .formatted(MOST_HOURS, MOST_TEXT_MIB);

  private final String reads;

  Insight(String reads) {
    this.reads = reads;
  }

  public static Optional<Insight> ofKind(String kind) {
    return Stream.of(values()).filter(insight -> insight.kind().equals(kind)).findFirst();
  }

  /** Also the name of its built-in output. */
  public String kind() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The two that run a model go window by window, so that lanes share the work and can resume. */
  public boolean readsWhole() {
    return this != SENTIMENT && this != NAMES;
  }

  public boolean isTooLong(Content content) {
    long most =
        content.has(Medium.TEXT) ? (long) MOST_TEXT_MIB << 20 : MOST_HOURS * 3600 * Times.SECOND_NS;
    return readsWhole() && content.extent().length() > most;
  }

  /** The value of an insight that found nothing to read. */
  public Absent withoutInput() {
    return new Absent("it reads " + reads + ", and this document has none");
  }

  String notAskedFor() {
    return this == EVENTS
        ? "a language model writes them. Give the recipe an output of kind events, with an endpoint"
        : "it was not asked for. Add the source with `--with " + kind() + "`";
  }
}
