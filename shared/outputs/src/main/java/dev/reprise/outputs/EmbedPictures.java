package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.document.PictureVector;
import dev.reprise.core.document.Vectors;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Producer;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.vision.PictureModel;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The form of {@code embed} that gives a unit vector for each shot. */
final class EmbedPictures extends PictureKind {
  static final String DEFAULT_MODEL = "facebook/dinov2-small";

  /** OpenAI's own checkpoint of this size is not published as safetensors. */
  static final String CLIP_MODEL = "laion/CLIP-ViT-B-32-laion2B-s34B-b79K";

  private final Runners<PictureModel> encoders;

  EmbedPictures(Runners<PictureModel> encoders) {
    super(PictureVector.KIND, DEFAULT_MODEL, Embed.INPUT, Sampling.EVERY);
    this.encoders = encoders;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model nullableModel) {
    Model model = requireNonNull(nullableModel);
    Sampling sampling = Sampling.ofScenes(settings);
    return new ShotProducer<float[]>(sampling, List.of(), Duration.ofMillis(300)) {
      @Override
      List<float[]> look(List<Sampling.View> views) {
        return encoders.use(model, encoder -> encoder.run(pictures(views)));
      }

      @Override
      Object value(List<Sampling.View> views, List<float[]> vectors) {
        return PictureVector.of(
            Vectors.unit(mean(views, vectors)), encoders.use(model, PictureModel::embedsTextToo));
      }
    };
  }
}
