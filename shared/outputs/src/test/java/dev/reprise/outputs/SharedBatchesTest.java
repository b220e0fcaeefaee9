package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.output.Turns;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedBatchesTest {
  private final List<List<String>> batches = new CopyOnWriteArrayList<>();
  private final SharedBatches<String, String, String> shouting =
      new SharedBatches<>(
          4,
          (suffix, items) -> {
            batches.add(items);
            if (items.contains("bad")) {
              throw new IllegalStateException("bad item");
            }
            return items.stream().map(item -> item + suffix).toList();
          });
  private final Map<String, String> results = new HashMap<>();
  private final Deque<Runnable> tasks = new ArrayDeque<>();
  private Turns turns;

  /** One thread plays all the workers: stepping aside runs the next task on top of this one. */
  private void work(int places) {
    turns =
        new Turns() {
          @Override
          public boolean hasBacklog(int tasksForEach) {
            return tasks.size() > tasksForEach * (places - 1);
          }

          @Override
          public void stepAside(Runnable meanwhile) {
            Optional.ofNullable(tasks.poll()).ifPresent(Runnable::run);
            meanwhile.run();
          }
        };
    while (!tasks.isEmpty()) {
      tasks.remove().run();
    }
  }

  private void queue(String suffix, String... items) {
    for (String item : items) {
      tasks.add(
          () -> {
            try {
              results.put(item, shouting.run(suffix, List.of(item), Optional.of(turns)).get(0));
            } catch (IllegalStateException e) {
              results.put(item, e.getMessage());
            }
          });
    }
  }

  @Test
  void shortDocumentsFillBatchesAndEachGetsItsOwnResult() {
    queue("!", "a", "b", "c", "d", "e", "f");
    work(1);
    assertThat(batches).containsExactly(List.of("a", "b", "c", "d"), List.of("e", "f"));
    assertThat(results).hasSize(6).allSatisfy((item, to) -> assertThat(to).isEqualTo(item + "!"));
  }

  @Test
  void aBatchLeavesWorkForTheOtherCores() {
    queue("!", "a", "b", "c", "d");
    work(2);
    assertThat(batches).containsExactly(List.of("a", "b"), List.of("c"), List.of("d"));
  }

  @Test
  void itemsWithOtherSettingsStayApart() {
    queue("!", "a");
    queue("?", "b");
    queue("!", "c");
    work(1);
    assertThat(batches).containsExactlyInAnyOrder(List.of("a", "c"), List.of("b"));
    assertThat(results).containsEntry("b", "b?").containsEntry("c", "c!");
  }

  @Test
  void onlyTheItemToBlameFails() {
    queue("!", "a", "bad", "c");
    work(1);
    assertThat(results).isEqualTo(Map.of("a", "a!", "bad", "bad item", "c", "c!"));
  }

  @Test
  void aLoneItemDoesNotWaitBehindEveryOtherTask() {
    queue("!", "a");
    IntStream.range(0, 100).forEach(unused -> tasks.add(() -> {}));
    tasks.add(() -> assertThat(results).containsKey("a"));
    work(1);
    assertThat(batches).hasSize(1);
  }
}
