package dev.reprise.core.recipe;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Model;
import dev.reprise.core.port.Models;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Binds the models that one recipe names, and notes the generation that each name stood for. */
final class BoundModels {
  private final Models models;
  private final Map<String, String> generations = new TreeMap<>();

  BoundModels(Models models) {
    this.models = models;
  }

  /** By name. A pinned one is not among them, as it cannot change. */
  Map<String, String> generations() {
    return generations;
  }

  /** An output's own model, if its kind has one. */
  @Nullable Model of(Settings output, Kind kind) {
    return kind.defaultModel() == null ? null : named(output, "model", kind.defaultModel());
  }

  /** The model that a key of an output names. An optional output's may be unavailable. */
  Model named(Settings output, String key, String defaultName) {
    String name = output.text(key).orElse(defaultName);
    String pin =
        key.equals("model") ? output.text("generation").map(Binder::normal).orElse(null) : null;
    if (pin == null) {
      return output.flag("required", true) ? current(name) : currentIfAny(name);
    }
    if (!models.has(name, pin)) {
      throw output.refusal(
          "generation",
          "%s has no generation %s here. Pin the present one, %s, or none"
              .formatted(name, pin, models.generation(name)));
    }
    return new Model(name, pin);
  }

  Model current(String name) {
    // What an optional output did without is asked for again, so that its refusal is heard.
    generations.remove(name, Model.UNAVAILABLE);
    return new Model(name, generations.computeIfAbsent(name, models::generation));
  }

  private Model currentIfAny(String name) {
    try {
      return current(name);
    } catch (RefusedException | OutageException e) {
      generations.put(name, Model.UNAVAILABLE);
      return new Model(name, Model.UNAVAILABLE);
    }
  }
}
