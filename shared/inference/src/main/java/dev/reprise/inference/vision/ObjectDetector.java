package dev.reprise.inference.vision;

import dev.reprise.core.output.Picture;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Scores;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds objects in pictures. Threads may share one. */
public final class ObjectDetector implements AutoCloseable {
  private static final int BOX_VALUES = 4;

  private final PictureModel model;

  private ObjectDetector(PictureModel model) {
    this.model = model;
  }

  public static ObjectDetector open(PreparedModel model) {
    return new ObjectDetector(PictureModel.open(model, DetrArchitecture.MODEL_TYPE));
  }

  /**
   * The objects that score at least {@code minScore}, best first.
   *
   * @param shortSide what the picture's shorter side is scaled to
   */
  public List<Found> detect(Picture picture, int shortSide, double minScore) {
    float[] rows = model.run(List.of(picture), model.resizing().scaledTo(shortSide)).get(0);
    List<String> labels = model.labels();
    int width = labels.size() + 1 + BOX_VALUES;
    List<Found> found = new ArrayList<>();
    for (int row = 0; row < rows.length; row += width) {
      int best = Scores.best(rows, row, labels.size());
      int box = row + width - BOX_VALUES;
      if (rows[row + best] >= minScore) {
        found.add(
            new Found(
                labels.get(best),
                rows[row + best],
                Box.around(rows[box], rows[box + 1], rows[box + 2], rows[box + 3])));
      }
    }
    found.sort(Comparator.comparingDouble(Found::score).reversed().thenComparing(Found::text));
    return found;
  }

  @Override
  public void close() {
    model.close();
  }
}
