package dev.reprise.core.engine;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.port.Catalog;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Documents;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A row or listing that cannot be read spoils its own document, and no other. */
class UnreadableRowTest {
  private static final byte[] TALK = ToyMedia.recording(4, 1);
  private static final String NO_FIELDS = "{\"format\":1,\"value\":{}}";

  private final World world = new World();
  private final String spoilt = world.publish("spoilt", TALK);

  /** Null leaves the body, or the witness, as it is. */
  private void spoil(@Nullable String body, @Nullable String witness) {
    Catalog.Listing listing = Documents.listing(world.document(spoilt));
    Catalog.Row row = world.catalog.rows(spoilt).get(0);
    world.catalog.commit(
        List.of(
            new Catalog.Put(
                new Catalog.Row(row.key(), row.stamp(), requireNonNullElse(body, row.body())),
                new Catalog.Listing(
                    spoilt,
                    listing.position(),
                    listing.name(),
                    requireNonNullElse(witness, listing.witness())),
                row.stamp())));
  }

  static Stream<Arguments> damage() {
    return Stream.of("{", "", NO_FIELDS)
        .flatMap(text -> Stream.of(Arguments.of(text, null), Arguments.of(null, text)));
  }

  @ParameterizedTest
  @MethodSource("damage")
  void anEstimateNamesItAndCountsTheOthers(@Nullable String body, @Nullable String witness) {
    world.publish("second", ToyMedia.recording(1, 2));
    world.publish("third", ToyMedia.recording(1, 3));
    spoil(body, witness);

    Estimate estimate = world.engine.operator().estimate(null, Map.of("toy/mind", "mind2"));

    assertThat(estimate.outputs())
        .isEqualTo(Map.of("meaning", new Estimate.Work(2, 2, Duration.ofMillis(2 * 30))));
    assertThat(estimate.unreadable().lines())
        .singleElement()
        .asString()
        .startsWith("spoilt: ")
        .contains("cannot be read");
  }

  @Test
  void aListingWithoutItsRowTakesNoOtherDocumentOutOfAnEstimate() {
    world.publish("second", ToyMedia.recording(1, 2));
    world.catalog.partitions.remove(spoilt);

    assertThat(world.engine.operator().estimate(null, Map.of("toy/mind", "mind2")).documents())
        .isEqualTo(1);
  }

  @Test
  void aCopyIsComputedWithoutIt() {
    spoil("{", null);

    assertThat(world.results(world.publish("copy", TALK))).isEqualTo(World.undisturbed(TALK));
  }

  @Test
  void aCopyThatHasAlreadyFoundItGoesOn() {
    world.files.put("copy", TALK);
    String copy = world.engine.add("copy", Request.DEFAULT);
    Shift queuesEverything = new Shift("w", 0, Long.MAX_VALUE, Set.of());
    while (world.document(copy).run().twins().isEmpty()) {
      world.engine.work(world.queue.removeFirst(), false, queuesEverything);
    }
    spoil("{", null);
    world.drain();

    assertThat(world.results(copy)).isEqualTo(World.undisturbed(TALK));
  }
}
