package dev.reprise.inference.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Json;
import dev.reprise.core.error.BadInputException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BatchesTest {
  @Property(tries = 200, seed = "6")
  void eachItemGetsItsOwnRowThoughLargeBatchesFail(
      @ForAll @IntRange(max = 80) int count, @ForAll @IntRange(min = 1, max = 40) int fitting) {
    List<Integer> items = IntStream.range(0, count).boxed().toList();
    List<float[]> rows =
        Batches.run(
            items,
            Batches.MOST,
            0,
            batch -> {
              assertThat(batch).hasSizeLessThanOrEqualTo(32);
              if (batch.size() > fitting) {
                throw new OutOfMemoryError();
              }
              return echo(batch);
            });

    assertThat(rows.stream().map(row -> (int) row[0])).isEqualTo(items);
  }

  @Test
  void aFixedBatchIsPaddedAndThePaddingDropped() {
    List<float[]> rows =
        Batches.run(
            List.of(1, 2, 3, 4),
            Batches.MOST,
            3,
            batch -> {
              assertThat(batch).hasSize(3);
              return echo(batch);
            });

    assertThat(rows.stream().map(row -> (int) row[0])).containsExactly(1, 2, 3, 4);
  }

  @Test
  void anItemThatFailsAloneIsAFailure() {
    Function<List<Integer>, float[]> failing =
        batch -> {
          throw new BadInputException("no");
        };

    assertThatThrownBy(() -> Batches.run(List.of(1, 2, 3), Batches.MOST, 0, failing))
        .hasMessage("no");
  }

  private static float[] echo(List<Integer> batch) {
    return Json.read(Json.tree(batch), float[].class);
  }
}
