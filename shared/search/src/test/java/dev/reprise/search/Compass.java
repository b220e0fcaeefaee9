package dev.reprise.search;

import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Model;
import dev.reprise.core.search.Embedder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Vectors in one plane, so that a test can say how near two are by an angle. */
final class Compass implements Embedder {
  private static final int DIMENSIONS = 96;

  /** Where each generation puts every query. One that is not here cannot be loaded. */
  final Map<String, float[]> queries = new HashMap<>();

  final List<String> asked = new ArrayList<>();

  static float[] at(double angle) {
    float[] vector = new float[DIMENSIONS];
    for (int i = 0; i < DIMENSIONS; i++) {
      vector[i] =
          (float) (Math.cos(2 * Math.PI * i / DIMENSIONS - angle) * Math.sqrt(2.0 / DIMENSIONS));
    }
    return vector;
  }

  void point(String generation, double angle) {
    queries.put(generation, at(angle));
  }

  @Override
  public float[] ofText(Model model, String text) {
    asked.add(model.generation());
    return Optional.ofNullable(queries.get(model.generation()))
        .orElseThrow(() -> new RefusedException("it is not here"));
  }

  @Override
  public float[] ofPicture(Model model, byte[] file) {
    return ofText(model, "");
  }
}
