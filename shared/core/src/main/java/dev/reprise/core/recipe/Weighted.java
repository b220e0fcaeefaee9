package dev.reprise.core.recipe;

import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Model;
import org.jspecify.annotations.Nullable;

/** A detector as a policy uses it. At a weight of zero, it runs but moves no window. */
public record Weighted(Detector detector, @Nullable Model model, double weight) {
  /** What its receipts are stored under. */
  public String id() {
    String id = detector.name() + "-" + detector.version();
    return model == null ? id : id + "-" + model.generation();
  }
}
