package dev.reprise.outputs;

import dev.reprise.core.Span;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.plan.Window;
import dev.reprise.inference.runtime.Batches;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Computes a value for each shot from its sampled frames.
 *
 * @param <R> what the model gives for one frame
 */
abstract class ShotProducer<R> implements Producer {
  private final Sampling sampling;
  private final Object settings;
  private final Duration windowWork;

  /** {@code settings} are those besides the sampling that decide the values. */
  ShotProducer(Sampling sampling, Object settings, Duration windowWork) {
    this.sampling = sampling;
    this.settings = settings;
    this.windowWork = windowWork;
  }

  /** A result for each view, which depends on no other. */
  abstract List<R> look(List<Sampling.View> views);

  abstract Object value(List<Sampling.View> views, List<R> results);

  @Override
  public Object identity() {
    return List.of(sampling, settings);
  }

  @Override
  public Duration windowWork() {
    return windowWork;
  }

  @Override
  public List<Span> split(Window window, List<Input> inputs) {
    return window.shots(sampling.longestNs());
  }

  @Override
  public Frames frames(Span piece) {
    return sampling.frames(piece);
  }

  @Override
  public void prepare() {
    look(List.of());
  }

  @Override
  public List<Outcome> produce(List<Piece> pieces, Media media) {
    List<Outcome> outcomes = new ArrayList<>();
    List<List<Sampling.View>> batch = new ArrayList<>();
    for (Piece piece : pieces) {
      batch.add(sampling.views(piece.span(), media.pictures(frames(piece.span()))));
      if (batch.stream().mapToInt(List::size).sum() >= Batches.MOST) {
        outcomes.addAll(values(batch));
        batch.clear();
      }
    }
    outcomes.addAll(values(batch));
    return outcomes;
  }

  private List<Outcome> values(List<List<Sampling.View>> pieces) {
    List<R> results = look(pieces.stream().flatMap(List::stream).toList());
    List<Outcome> outcomes = new ArrayList<>();
    int first = 0;
    for (List<Sampling.View> views : pieces) {
      outcomes.add(new Outcome.Value(value(views, results.subList(first, first + views.size()))));
      first += views.size();
    }
    return outcomes;
  }

  static List<Picture> pictures(List<Sampling.View> views) {
    return views.stream().map(Sampling.View::picture).toList();
  }

  /** The mean of the views' rows, each weighted by how long it is shown. */
  static float[] mean(List<Sampling.View> views, List<float[]> rows) {
    double totalNs = views.stream().mapToLong(view -> view.span().length()).sum();
    float[] mean = new float[rows.get(0).length];
    for (int view = 0; view < views.size(); view++) {
      float weight = totalNs == 0 ? 1 : (float) (views.get(view).span().length() / totalNs);
      for (int i = 0; i < mean.length; i++) {
        mean[i] += weight * rows.get(view)[i];
      }
    }
    return mean;
  }
}
