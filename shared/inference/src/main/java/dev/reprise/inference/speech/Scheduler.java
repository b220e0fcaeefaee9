package dev.reprise.inference.speech;

import java.util.ArrayList;
import java.util.List;

/** Keeps a batch full: a pass that ends gives its row to the next one at once. */
final class Scheduler {
  private record Row(Window window, Pass pass) {}

  private Scheduler() {}

  /** Runs passes of at most {@code maxTokens} until no window wants another. */
  static void run(List<Window> windows, Batch batch, int maxTokens) {
    int capacity = batch.reset(maxTokens);
    List<Row> rows = new ArrayList<>();
    while (true) {
      for (Window window : windows) {
        while (rows.size() < capacity && window.hasPass()) {
          Pass pass = window.nextPass();
          batch.encode(rows.size(), window.samples(pass));
          rows.add(new Row(window, pass));
        }
      }
      if (rows.isEmpty()) {
        return;
      }
      step(rows, batch);
    }
  }

  private static void step(List<Row> rows, Batch batch) {
    for (int index = 0; index < rows.size(); index++) {
      Pass pass = rows.get(index).pass();
      batch.feed(index, pass.input(), pass.position());
    }
    List<Prediction> predictions = batch.step(rows.size());
    for (int index = rows.size() - 1; index >= 0; index--) {
      Row row = rows.get(index);
      row.pass().advance(predictions.get(index));
      if (row.pass().ended()) {
        row.window().finish(row.pass());
        Row last = rows.remove(rows.size() - 1);
        if (index < rows.size()) {
          batch.move(rows.size(), index);
          rows.set(index, last);
        }
      }
    }
  }
}
