package dev.reprise.inference.classify;

import dev.reprise.core.output.Picture;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.vision.PictureModel;
import dev.reprise.inference.vision.ResNetArchitecture;
import dev.reprise.inference.vision.VitArchitecture;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Scores pictures, with a built model or a user's bundle. Threads may share one. */
public final class PictureClassifier implements AutoCloseable {
  private final PictureModel model;
  private final @Nullable Bundle bundle;

  private PictureClassifier(PictureModel model, @Nullable Bundle bundle) {
    this.model = model;
    this.bundle = bundle;
  }

  public static PictureClassifier open(PreparedModel model) {
    Bundle bundle = Bundle.of(model).orElse(null);
    return new PictureClassifier(
        PictureModel.open(
            model, ResNetArchitecture.MODEL_TYPE, VitArchitecture.MODEL_TYPE, Bundle.MODEL_TYPE),
        bundle);
  }

  public List<String> labels() {
    return model.labels();
  }

  /** For each picture, a score for each label. */
  public List<float[]> scores(List<Picture> pictures) {
    return model.run(pictures).stream()
        .map(row -> bundle == null ? row : bundle.scores(row))
        .toList();
  }

  @Override
  public void close() {
    model.close();
  }
}
