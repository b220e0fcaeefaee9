package dev.reprise.core.state;

import dev.reprise.core.Span;
import dev.reprise.core.document.Jpeg;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.output.Medium;
import dev.reprise.core.port.Timeline;
import dev.reprise.core.recipe.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the fetch stage found.
 *
 * @param id SHA-256 over the SHA-256 of each 8 MiB block, and then over the number of the audio
 *     track if it is not the default one
 * @param size in bytes; of a text, as UTF-8
 * @param timeline the stored {@link Timeline}, which holds the seek index
 * @param poster a stored {@link Jpeg}, unless the source has no picture that could be decoded
 */
public record Content(
    String id,
    long size,
    Timeline.Type type,
    String format,
    boolean hasAudio,
    long durationNs,
    List<String> notes,
    Ref timeline,
    @Nullable Ref poster) {
  /** Every body that it reaches. */
  public List<Ref> refs() {
    return poster == null ? List.of(timeline) : List.of(timeline, poster);
  }

  /** What the windows cover. */
  public Span extent() {
    return new Span(0, has(Medium.TEXT) ? size : durationNs);
  }

  public boolean has(Medium medium) {
    return switch (medium) {
      case AUDIO -> hasAudio;
      case PICTURE -> type.hasPictures();
      case TEXT -> type == Timeline.Type.TEXT;
      case OUTPUTS -> false;
    };
  }

  /** Whether an output has anything to read. One that has not is empty, which is success. */
  public boolean feeds(Output output) {
    return output.readsAnyOf(this::has)
        && Insight.ofKind(output.kind().name())
            .filter(insight -> insight.isTooLong(this))
            .isEmpty();
  }
}
