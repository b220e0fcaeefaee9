package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.document.Seen;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Producer;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.classify.Bundle;
import dev.reprise.inference.classify.PictureClassifier;
import dev.reprise.inference.classify.SoundClassifier;
import dev.reprise.inference.runtime.PreparedModel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The likeliest labels of each shot or, with a bundle that takes a waveform, of the sound. */
final class Classify extends PictureKind {
  static final String DEFAULT_MODEL = "microsoft/resnet-50";

  /** These take pixels, so a recipe that names one is understood without a download. */
  private static final Set<String> KNOWN = Set.of(DEFAULT_MODEL, "google/vit-base-patch16-224");

  private final Function<Model, PreparedModel> prepare;
  private final Runners<PictureClassifier> classifiers;
  private final Runners<SoundClassifier> listeners;
  private final Map<Model, Optional<Bundle.Waveform>> waveforms = new ConcurrentHashMap<>();

  Classify(Function<Model, PreparedModel> prepare) {
    super(Seen.Labels.KIND, DEFAULT_MODEL, Sampling.EVERY, Ranking.TOP_K, Ranking.MIN_SCORE);
    this.prepare = prepare;
    classifiers = new Runners<>(prepare.andThen(PictureClassifier::open), PictureClassifier::close);
    listeners = new Runners<>(prepare.andThen(SoundClassifier::open), SoundClassifier::close);
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Kind variant(Settings settings, ModelKeys models) {
    Model model = models.named("model", DEFAULT_MODEL);
    if (KNOWN.contains(model.name()) || model.isUnavailable()) {
      return this;
    }
    return waveforms
        .computeIfAbsent(model, unused -> Bundle.of(prepare.apply(model)).map(Bundle::waveform))
        .<Kind>map(waveform -> new ClassifySound(listeners, waveform.longestNs()))
        .orElse(this);
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model nullableModel) {
    Model model = requireNonNull(nullableModel);
    Ranking ranking = Ranking.of(settings);
    Sampling sampling = Sampling.ofScenes(settings);
    return new ShotProducer<float[]>(sampling, ranking, Duration.ofMillis(600)) {
      @Override
      List<float[]> look(List<Sampling.View> views) {
        return classifiers.use(model, classifier -> classifier.scores(pictures(views)));
      }

      @Override
      Object value(List<Sampling.View> views, List<float[]> scores) {
        return ranking.apply(
            classifiers.use(model, PictureClassifier::labels), mean(views, scores));
      }
    };
  }
}
