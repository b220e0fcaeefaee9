package dev.reprise.core.engine;

import dev.reprise.core.State;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.recipe.Blueprint;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.recipe.Targets;
import dev.reprise.core.state.Witness;
import dev.reprise.core.text.TextKind;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a change of recipe or model would recompute, by the witnesses. Where the windows would
 * change, all of them are counted, although those whose spans stay the same are reused.
 *
 * @param documents those that would be published again, with or without new work
 */
public record Estimate(long documents, Map<String, Work> outputs) {
  /** One output's share; {@code time} is on one core, and rough. */
  public record Work(long documents, long windows, Duration time) {
    Work plus(Work other) {
      return new Work(documents + other.documents, windows + other.windows, time.plus(other.time));
    }
  }

  public Duration time() {
    return outputs.values().stream().map(Work::time).reduce(Duration.ZERO, Duration::plus);
  }

  static Estimate of(Context context, @Nullable Recipe recipe, Map<String, String> generations) {
    Map<String, Optional<List<Output>>> changes = new HashMap<>();
    Map<String, Work> outputs = new TreeMap<>();
    long documents = 0;
    Iterator<Catalog.Listing> listings =
        context.documents().listings(Catalog.Order.POSITION, null).iterator();
    while (listings.hasNext()) {
      Catalog.Listing listing = listings.next();
      Witness witness = Witness.of(listing);
      if (witness.state() == State.DISCARDED) {
        continue;
      }
      // One row tells what becomes of all documents with the same wish.
      Optional<List<Output>> changed =
          changes.computeIfAbsent(
              witness.wish(),
              wish ->
                  context
                      .documents()
                      .get(listing.document())
                      .flatMap(
                          row ->
                              changed(
                                  context.targets(),
                                  row.value().blueprint(),
                                  recipe,
                                  generations)));
      documents += changed.isPresent() ? 1 : 0;
      for (Output output : changed.orElse(List.of())) {
        if (output.readsAnyOf(witness.media()::contains)) {
          outputs.merge(
              output.name(),
              new Work(
                  1,
                  witness.windows(),
                  output.producer().windowWork().multipliedBy(witness.windows())),
              Work::plus);
        }
      }
    }
    return new Estimate(documents, outputs);
  }

  /** The outputs that would be computed; empty if such documents would be left alone. */
  private static Optional<List<Output>> changed(
      Targets targets,
      Blueprint blueprint,
      @Nullable Recipe recipe,
      Map<String, String> generations) {
    Target after = targets.preview(blueprint.selection(), recipe, generations);
    if (after.blueprint().sameWish(blueprint)) {
      return Optional.empty();
    }
    Target before = targets.of(blueprint);
    Set<String> kept =
        before.policy().equals(after.policy())
            ? before.outputs().stream().map(Output::id).collect(Collectors.toSet())
            : Set.of(TextKind.output().id());
    return Optional.of(
        after.outputs().stream().filter(output -> !kept.contains(output.id())).toList());
  }
}
