package dev.reprise.core.recipe;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Nearest;
import dev.reprise.core.Times;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Model;
import dev.reprise.core.plan.WindowPolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the {@code windows} of a recipe. */
final class WindowSettings {
  private static final long DEFAULT_MAX_NS = 30 * Times.SECOND_NS;
  private static final long LONGEST_MAX_NS = 600 * Times.SECOND_NS;
  private static final double HEAVIEST = 1000;

  /** These need no model, so a transcript of a video never waits for a picture model. */
  private static final Map<String, Double> DEFAULT_WEIGHTS =
      Map.of(Detector.SILENCE, 0.7, Detector.CUT, 0.3);

  private static final Map<String, Map<String, Double>> PRESETS =
      Map.of(
          "audio", Map.of(Detector.SILENCE, 1.0),
          "video", Map.of(Detector.CUT, 0.6, Detector.MEANING, 0.4),
          "audio_video", Map.of(Detector.SILENCE, 0.5, Detector.CUT, 0.3, Detector.MEANING, 0.2));

  private final Settings windows;

  WindowSettings(Settings windows) {
    this.windows = windows;
    windows.allowOnly(Set.of("preset", "weights", "models", "interval", "min", "max", "overlap"));
    refuseTogether("weights", "preset");
    for (String other : List.of("preset", "weights", "min", "max")) {
      refuseTogether("interval", other);
    }
  }

  private void refuseTogether(String key, String other) {
    if (windows.has(key) && windows.has(other)) {
      throw windows.refusal(key, "does not go with " + other + ". Keep one of the two");
    }
  }

  WindowPolicy policy(long boundaryLimitNs) {
    String maxKey = windows.has("interval") ? "interval" : "max";
    long limit = Math.min(boundaryLimitNs, LONGEST_MAX_NS);
    long max = windows.timeNs(maxKey, Math.min(limit, DEFAULT_MAX_NS));
    if (max < Times.SECOND_NS || max > limit) {
      String why = limit == boundaryLimitNs ? ", the most that the boundary output takes" : "";
      throw windows.refusal(maxKey, "choose from 1s to " + limit / Times.SECOND_NS + "s" + why);
    }
    long min = windows.has("interval") ? max : windows.timeNs("min", max / 6);
    if (min < Times.SECOND_NS / 10 || min > max) {
      throw windows.refusal("min", "choose from 0.1s up to max");
    }
    long overlap = windows.timeNs("overlap", 0);
    if (overlap > max / 2) {
      throw windows.refusal("overlap", "choose up to half of " + maxKey);
    }
    return new WindowPolicy(min, max, overlap);
  }

  /** Those that have a weight, and silence in any case, because speech is divided in pauses. */
  List<Weighted> detectors(List<Detector> known, Function<String, Model> modelNamed) {
    Map<String, Double> weights = weights(names(known.stream()));
    Settings models = windows.section("models");
    models.allowOnly(names(known.stream().filter(detector -> detector.defaultModel() != null)));
    List<Weighted> detectors = new ArrayList<>();
    for (Detector detector : known) {
      double weight = weights.getOrDefault(detector.name(), 0.0);
      if (weight > 0 || detector.name().equals(Detector.SILENCE)) {
        String usual = detector.defaultModel();
        Model model =
            usual == null ? null : modelNamed.apply(models.text(detector.name()).orElse(usual));
        detectors.add(
            new Weighted(model == null ? detector : detector.using(model), model, weight));
      }
    }
    return detectors;
  }

  private static Set<String> names(Stream<Detector> detectors) {
    return detectors.map(Detector::name).collect(Collectors.toSet());
  }

  private Map<String, Double> weights(Set<String> known) {
    if (windows.has("weights")) {
      Settings written = windows.section("weights");
      written.allowOnly(known);
      Map<String, Double> weights = new HashMap<>();
      known.forEach(name -> weights.put(name, written.number(name, 0, 0, HEAVIEST)));
      if (weights.values().stream().allMatch(weight -> weight == 0)) {
        throw windows.refusal("weights", "give some detector a weight above 0, or set an interval");
      }
      return weights;
    }
    String preset = windows.text("preset").map(Binder::normal).orElse(null);
    Map<String, Double> weights = preset == null ? DEFAULT_WEIGHTS : PRESETS.get(preset);
    if (weights == null) {
      throw windows.refusal(
          "preset", "unknown preset. " + Nearest.hint(requireNonNull(preset), PRESETS.keySet()));
    }
    return weights;
  }
}
