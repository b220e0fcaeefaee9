package dev.reprise.core.engine;

import dev.reprise.core.State;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.UnreadableRowException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.recipe.Blueprint;
import dev.reprise.core.recipe.Output;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Target;
import dev.reprise.core.state.Problems;
import dev.reprise.core.state.Witness;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out one {@link Estimate}, in a pass over the witnesses. */
final class Estimator {
  private final Context context;
  private final @Nullable Recipe recipe;
  private final Map<String, String> generations;

  /** One row tells what becomes of all documents with the same wish. */
  private final Map<String, Optional<Change>> changes = new HashMap<>();

  private final Map<String, Estimate.Work> outputs = new TreeMap<>();
  private final Map<String, Long> dropped = new TreeMap<>();
  private long documents;
  private Problems unreadable = Problems.NONE;

  /** What becomes of a document: the outputs to compute, and those that it would lose. */
  private record Change(List<Output> computed, List<Output> dropped) {}

  Estimator(Context context, @Nullable Recipe recipe, Map<String, String> generations) {
    this.context = context;
    this.recipe = recipe;
    this.generations = generations;
  }

  Estimate estimate() {
    context.documents().listings(Catalog.Order.POSITION, null).forEach(this::visit);
    return new Estimate(documents, outputs, dropped, unreadable);
  }

  private void visit(Catalog.Listing listing) {
    try {
      Witness witness = Witness.of(listing);
      if (witness.state() != State.DISCARDED) {
        change(listing.document(), witness.wish()).ifPresent(change -> count(change, witness));
      }
    } catch (UnreadableRowException e) {
      unreadable = unreadable.plus(listing.name() + ": " + Reasons.of(e));
    }
  }

  private void count(Change change, Witness witness) {
    documents++;
    Predicate<Output> applies = output -> output.readsAnyOf(witness.media()::contains);
    change.dropped().stream()
        .filter(applies)
        .forEach(output -> dropped.merge(output.name(), 1L, Long::sum));
    for (Output output : change.computed().stream().filter(applies).toList()) {
      Duration time = output.producer().windowWork().multipliedBy(witness.windows());
      outputs.merge(
          output.name(), new Estimate.Work(1, witness.windows(), time), Estimate.Work::plus);
    }
  }

  /** A listing can outlast its row, which then tells nothing of the other documents. */
  private Optional<Change> change(String document, String wish) {
    if (!changes.containsKey(wish)) {
      context
          .documents()
          .get(document)
          .ifPresent(row -> changes.put(wish, change(row.value().blueprint())));
    }
    return changes.getOrDefault(wish, Optional.empty());
  }

  /** Empty if such documents would be left alone. */
  private Optional<Change> change(Blueprint blueprint) {
    Target after = context.targets().preview(blueprint.selection(), recipe, generations);
    if (after.blueprint().sameWish(blueprint)) {
      return Optional.empty();
    }
    Target before = context.targets().of(blueprint);
    // Another fingerprint means that an earlier Reprise made the results, under other ids.
    boolean reusable =
        before.policy().equals(after.policy()) && before.blueprint().equals(blueprint);
    return Optional.of(
        new Change(
            after.outputs().stream()
                .filter(output -> !reusable || !has(before, Output::id, output))
                .toList(),
            before.outputs().stream()
                .filter(old -> !has(after, Output::id, old) && !has(after, Output::name, old))
                .toList()));
  }

  private static boolean has(Target target, Function<Output, String> key, Output output) {
    return target.outputs().stream().map(key).anyMatch(key.apply(output)::equals);
  }
}
