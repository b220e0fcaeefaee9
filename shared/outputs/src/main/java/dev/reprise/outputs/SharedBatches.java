package dev.reprise.outputs;

import dev.reprise.core.output.Turns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Fills batches from several documents, each too short to fill one. A worker leaves its items and
 * lets the tasks behind it go ahead; the last to come computes for all. Nobody waits on a clock,
 * and no batch grows so large that it would leave another core idle.
 *
 * @param <K> what the items of one batch must have in common
 */
final class SharedBatches<K, T, R> {
  /** The tasks that go ahead may never bring an item, as in a folder of photos with one clip. */
  private static final int MOST_TURNS_WAITED = 32;

  private final int size;
  private final BiFunction<K, List<T>, List<R>> compute;
  private final Map<K, List<Share>> filling = new HashMap<>();

  private final class Share {
    private final List<T> items;

    /** Empty if the batch failed. */
    private final CompletableFuture<Optional<List<R>>> results = new CompletableFuture<>();

    Share(List<T> items) {
      this.items = items;
    }
  }

  SharedBatches(int size, BiFunction<K, List<T>, List<R>> compute) {
    this.size = size;
    this.compute = compute;
  }

  /** A result for each item. With no {@code turns}, they are computed at once and alone. */
  List<R> run(K key, List<T> items, Optional<Turns> turns) {
    if (turns.isEmpty() || 2 * items.size() > size) {
      return compute.apply(key, items);
    }
    Share mine = new Share(items);
    List<Share> batch = join(key, mine, turns.get());
    for (int turn = 1; batch == null; turn++) {
      turns.get().stepAside(() -> {});
      batch = take(key, mine, turns.get(), turn < MOST_TURNS_WAITED);
    }
    if (batch.size() > 1) {
      computeForAll(key, batch);
    } else if (batch.isEmpty()) {
      turns.get().stepAside(mine.results::join);
    }
    // After a failure each tries alone, so that only the one to blame spends an attempt.
    return mine.results.getNow(Optional.empty()).orElseGet(() -> compute.apply(key, items));
  }

  private synchronized @Nullable List<Share> join(K key, Share share, Turns turns) {
    filling.computeIfAbsent(key, unused -> new ArrayList<>()).add(share);
    return take(key, share, turns, /* mayWait= */ true);
  }

  /** Empty if another worker has taken the share's batch, and null if it should fill further. */
  private synchronized @Nullable List<Share> take(
      K key, Share share, Turns turns, boolean mayWait) {
    List<Share> batch = filling.getOrDefault(key, List.of());
    if (!batch.contains(share)) {
      return List.of();
    }
    boolean hasRoom = batch.stream().mapToInt(each -> each.items.size()).sum() < size;
    return mayWait && hasRoom && turns.hasBacklog(batch.size()) ? null : filling.remove(key);
  }

  private void computeForAll(K key, List<Share> batch) {
    try {
      List<R> results =
          compute.apply(key, batch.stream().flatMap(share -> share.items.stream()).toList());
      int from = 0;
      for (Share share : batch) {
        share.results.complete(Optional.of(results.subList(from, from + share.items.size())));
        from += share.items.size();
      }
    } catch (RuntimeException | Error e) {
      batch.forEach(share -> share.results.complete(Optional.empty()));
    }
  }
}
