package dev.reprise.inference.runtime;

import dev.reprise.core.error.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Cuts work into the batches that a graph takes. */
public final class Batches {
  public static final int MOST = 32;

  private Batches() {}

  /**
   * One row of the graph's output for each item. A batch that fails, as one too large for memory
   * does, is halved; a fixed one is filled up with repeats, whose rows are dropped.
   *
   * @param fixedSize the only size that the graph takes, or less than one if it takes any
   * @param run gives the rows of a batch, one after another
   */
  public static <T> List<float[]> run(
      List<T> items, int most, int fixedSize, Function<List<T>, float[]> run) {
    List<float[]> rows = new ArrayList<>();
    int size = fixedSize > 0 ? fixedSize : most;
    while (rows.size() < items.size()) {
      List<T> batch =
          new ArrayList<>(items.subList(rows.size(), Math.min(items.size(), rows.size() + size)));
      int wanted = batch.size();
      while (batch.size() < fixedSize) {
        batch.add(batch.get(0));
      }
      try {
        float[] all = run.apply(batch);
        int width = all.length / batch.size();
        for (int row = 0; row < wanted; row++) {
          rows.add(Arrays.copyOfRange(all, row * width, (row + 1) * width));
        }
      } catch (BadInputException | OutOfMemoryError e) {
        if (fixedSize > 0 || wanted == 1) {
          throw e;
        }
        size = wanted / 2;
      }
    }
    return rows;
  }
}
