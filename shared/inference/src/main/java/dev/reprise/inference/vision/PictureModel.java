package dev.reprise.inference.vision;

import dev.reprise.core.output.Picture;
import dev.reprise.inference.runtime.Batches;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import java.util.List;

/**
 * Gives a row of numbers for each picture: a unit vector, a score for each label, or candidate
 * objects, as its architecture has it. A row depends on its own picture alone. Threads may share
 * one.
 */
public final class PictureModel implements AutoCloseable {
  private final Session session;
  private final PictureSettings settings;
  private final String architecture;

  private PictureModel(Session session, PictureSettings settings, String architecture) {
    this.session = session;
    this.settings = settings;
    this.architecture = architecture;
  }

  /** Refuses a model that is of none of the given types. */
  public static PictureModel open(PreparedModel model, String... architectures) {
    model.requireArchitecture(architectures);
    PictureSettings settings = PictureSettings.of(model);
    return new PictureModel(
        Session.open(model, PictureSettings.GRAPH), settings, model.architecture());
  }

  /** A model whose rows are unit vectors, which lie close for pictures that look alike. */
  public static PictureModel encoder(PreparedModel model) {
    return open(model, DinoArchitecture.MODEL_TYPE, ClipArchitecture.MODEL_TYPE);
  }

  public List<String> labels() {
    return settings.labels();
  }

  /** Whether {@link dev.reprise.inference.text.TextEncoder} gives vectors in the same space. */
  public boolean embedsTextToo() {
    return architecture.equals(ClipArchitecture.MODEL_TYPE);
  }

  Resizing resizing() {
    return settings.preprocessing().resizing();
  }

  public List<float[]> run(List<Picture> pictures) {
    return run(pictures, resizing());
  }

  List<float[]> run(List<Picture> pictures, Resizing resizing) {
    return Batches.run(
        pictures,
        settings.batch(),
        session.fixedBatch(),
        batch -> runBatch(batch.stream().map(picture -> picture.prepared(resizing)).toList()));
  }

  private float[] runBatch(List<Picture> batch) {
    Picture first = batch.get(0);
    return session.run(
        input -> batch.forEach(pixels -> settings.preprocessing().write(pixels, input)),
        batch.size(),
        Resampler.CHANNELS,
        first.height(),
        first.width());
  }

  @Override
  public void close() {
    session.close();
  }
}
