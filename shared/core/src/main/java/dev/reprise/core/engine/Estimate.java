package dev.reprise.core.engine;

import dev.reprise.core.State;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.recipe.Blueprint;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.recipe.Targets;
import dev.reprise.core.state.Witness;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a change of recipe or model would recompute, by the witnesses. Where the windows would
 * change, all of them are counted, although those whose spans stay the same are reused.
 *
 * @param documents those that would be published again, with or without new work
 * @param dropped how many documents would lose each output
 */
public record Estimate(long documents, Map<String, Work> outputs, Map<String, Long> dropped) {
  /** One output's share; {@code time} is on one core, and rough. */
  public record Work(long documents, long windows, Duration time) {
    Work plus(Work other) {
      return new Work(documents + other.documents, windows + other.windows, time.plus(other.time));
    }
  }

  public Duration time() {
    return outputs.values().stream().map(Work::time).reduce(Duration.ZERO, Duration::plus);
  }

  /** What becomes of a document: the outputs to compute, and those that it would lose. */
  private record Change(List<Output> computed, List<Output> dropped) {}

  static Estimate of(Context context, @Nullable Recipe recipe, Map<String, String> generations) {
    Map<String, Optional<Change>> changes = new HashMap<>();
    Map<String, Work> outputs = new TreeMap<>();
    Map<String, Long> dropped = new TreeMap<>();
    long documents = 0;
    Iterator<Catalog.Listing> listings =
        context.documents().listings(Catalog.Order.POSITION, null).iterator();
    while (listings.hasNext()) {
      Catalog.Listing listing = listings.next();
      Witness witness = Witness.of(listing);
      // One row tells what becomes of all documents with the same wish.
      Optional<Change> change =
          witness.state() == State.DISCARDED
              ? Optional.empty()
              : changes.computeIfAbsent(
                  witness.wish(),
                  wish ->
                      context
                          .documents()
                          .get(listing.document())
                          .flatMap(
                              row ->
                                  change(
                                      context.targets(),
                                      row.value().blueprint(),
                                      recipe,
                                      generations)));
      if (change.isPresent()) {
        documents++;
        Predicate<Output> applies = output -> output.readsAnyOf(witness.media()::contains);
        change.get().dropped().stream()
            .filter(applies)
            .forEach(output -> dropped.merge(output.name(), 1L, Long::sum));
        for (Output output : change.get().computed().stream().filter(applies).toList()) {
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
    return new Estimate(documents, outputs, dropped);
  }

  /** Empty if such documents would be left alone. */
  private static Optional<Change> change(
      Targets targets,
      Blueprint blueprint,
      @Nullable Recipe recipe,
      Map<String, String> generations) {
    Target after = targets.preview(blueprint.selection(), recipe, generations);
    if (after.blueprint().sameWish(blueprint)) {
      return Optional.empty();
    }
    Target before = targets.of(blueprint);
    // Another fingerprint means that an earlier Reprise made the results, under other ids.
    boolean reusable =
        before.policy().equals(after.policy()) && before.blueprint().equals(blueprint);
    return Optional.of(
        new Change(
            after.outputs().stream()
                .filter(
                    output ->
                        !reusable
                            || before.outputs().stream()
                                .noneMatch(old -> old.id().equals(output.id())))
                .toList(),
            before.outputs().stream()
                .filter(
                    old ->
                        after.outputs().stream()
                            .noneMatch(
                                output ->
                                    output.id().equals(old.id())
                                        || output.name().equals(old.name())))
                .toList()));
  }
}
