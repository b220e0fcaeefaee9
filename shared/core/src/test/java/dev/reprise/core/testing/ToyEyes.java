package dev.reprise.core.testing;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.output.Detector;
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
import dev.reprise.core.output.Skim;
import dev.reprise.core.plan.Boundary;
import dev.reprise.core.plan.Window;
import dev.reprise.core.recipe.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cheap outputs and detectors for the videos of {@link ToyMedia}. */
public final class ToyEyes {
  /** The pieces that a producer has computed. */
  public final List<Span> seen = new ArrayList<>();

  /** The names of the models that were loaded. */
  public final Set<String> loaded = new TreeSet<>();

  public int preparations;

  /** Runs as a model is loaded, and for each piece. It may throw, as a model may. */
  public Runnable onLoad = () -> {};

  public Consumer<Span> onPiece = span -> {};

  /** A video whose grey changes every seven seconds, and whose sound pauses every ten. */
  public static byte[] video(int seconds) {
    byte[] bytes = new byte[seconds];
    for (int second = 0; second < seconds; second++) {
      bytes[second] = second % 10 == 0 ? ToyMedia.PAUSE : (byte) (1 + second / 7);
    }
    bytes[0] = ToyMedia.VIDEO;
    return bytes;
  }

  Kind kind() {
    return new Eye();
  }

  List<Detector> detectors() {
    return List.of(new Changes(Detector.CUT, null), new Changes(Detector.MEANING, "toy/sense"));
  }

  private record Grey(ToyEyes eyes) implements Picture.Preparation<Byte> {
    @Override
    public Byte prepare(Picture picture) {
      eyes.preparations++;
      return picture.rgb()[0];
    }
  }

  private final class Eye implements Kind {
    @Override
    public String name() {
      return "see";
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
    public Set<String> keys() {
      return Set.of("frames", "side");
    }

    @Override
    public String defaultModel() {
      return "toy/eye";
    }

    @Override
    public Producer producer(Settings settings, @Nullable Model model) {
      int count = settings.wholeNumber("frames", 1, 1, Frames.MOST);
      int side = settings.wholeNumber("side", 320, 1, 9999);
      return new Producer() {
        @Override
        public List<Span> split(Window window, List<Input> inputs) {
          return window.shots();
        }

        @Override
        public Frames frames(Span piece) {
          return Frames.spread(piece, count, side);
        }

        @Override
        public void prepare() {
          onLoad.run();
          loaded.add(model.name());
        }

        @Override
        public List<Outcome> produce(List<Piece> pieces, Media media) {
          return Outcome.ofEach(
              pieces,
              piece -> {
                List<Picture> pictures = media.pictures(frames(piece.span()));
                onPiece.accept(piece.span());
                seen.add(piece.span());
                return pictures.stream()
                    .map(each -> each.prepared(new Grey(ToyEyes.this)))
                    .toList();
              });
        }
      };
    }
  }

  private final class Changes implements Detector {
    private final String name;
    private final @Nullable String model;

    Changes(String name, @Nullable String model) {
      this.name = name;
      this.model = model;
    }

    @Override
    public String name() {
      return name;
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
    public @Nullable String defaultModel() {
      return model;
    }

    @Override
    public void prepare() {
      if (model != null) {
        onLoad.run();
        loaded.add(model);
      }
    }

    @Override
    public List<Boundary> detect(Span slice, Media media) {
      return media.skim(slice).glimpses().stream()
          .map(Skim.Frame::timeNs)
          .filter(at -> at > 0 && at % (7 * Times.SECOND_NS) == 0)
          .map(at -> new Boundary(at, 1))
          .toList();
    }
  }
}
