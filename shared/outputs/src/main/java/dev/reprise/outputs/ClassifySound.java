package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.document.Seen;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.plan.Window;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.classify.SoundClassifier;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The form of {@code classify} for a bundle that takes a waveform of up to {@code longestNs}. */
record ClassifySound(Runners<SoundClassifier> classifiers, long longestNs) implements Kind {
  @Override
  public String name() {
    return Seen.Labels.KIND;
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.AUDIO;
  }

  @Override
  public Set<String> keys() {
    return Set.of(Ranking.TOP_K, Ranking.MIN_SCORE);
  }

  @Override
  public String defaultModel() {
    return Classify.DEFAULT_MODEL;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model nullableModel) {
    Model model = requireNonNull(nullableModel);
    Ranking ranking = Ranking.of(settings);
    return new Producer() {
      @Override
      public Object identity() {
        return ranking;
      }

      /** Equal parts, whatever the picture's cuts. */
      @Override
      public List<Span> split(Window window, List<Input> inputs) {
        return new Window(window.span(), List.of()).shots(longestNs);
      }

      @Override
      public void prepare() {
        classifiers.use(model, classifier -> classifier);
      }

      @Override
      public List<Outcome> produce(List<Piece> pieces, Media media) {
        return Outcome.ofEach(
            pieces,
            piece -> {
              float[] samples = media.samples(piece.span());
              return classifiers.use(
                  model,
                  classifier -> ranking.apply(classifier.labels(), classifier.scores(samples)));
            });
      }
    };
  }
}
