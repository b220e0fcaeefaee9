package dev.reprise.core.document;

import dev.reprise.core.Span;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.plan.Window;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Settings;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A small picture of each shot. A recipe has this output without naming it as soon as another reads
 * pictures, because then the frames are decoded anyway.
 */
public final class Thumbnails implements Kind, Producer {
  public static final String NAME = "thumbnails";

  private static final int LONGEST_SIDE = 320;

  private Thumbnails() {}

  public static Output output() {
    Thumbnails kind = new Thumbnails();
    return new Output(NAME, NAME + "-" + kind.version(), kind, null, false, List.of(), kind);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.PICTURE;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    return this;
  }

  /** It stands for the decode that all share. */
  @Override
  public Duration windowWork() {
    return Duration.ofMillis(700);
  }

  @Override
  public List<Span> split(Window window, List<Input> inputs) {
    return window.shots();
  }

  @Override
  public Frames frames(Span piece) {
    return Frames.middle(piece, LONGEST_SIDE);
  }

  @Override
  public List<Outcome> produce(List<Piece> pieces, Media media) {
    return Outcome.ofEach(
        pieces,
        piece -> {
          Picture picture = media.pictures(frames(piece.span())).get(0);
          return Jpeg.of(picture, media.jpeg(picture));
        });
  }
}
