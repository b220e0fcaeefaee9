package dev.reprise.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Span;
import dev.reprise.core.error.DamageException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Altered or missing bytes are detected, never served, and rebuilt. */
class DamageTest {
  private static final byte[] TALK = ToyMedia.recording(12, 1);

  private final World world = new World();

  private void damage(String key, boolean delete) {
    if (delete) {
      world.store.delete(List.of(key));
    } else {
      world.store.alter(key);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, true", "1, false", "2, true"})
  void aDamagedCheckpointCostsItsOwnPagesAlone(int which, boolean delete) {
    world.dieAtAsk(7);
    String id = world.publish("talk", TALK);
    String key = world.store.keysWith("/02-00-checkpoint").get(which);
    damage(key, delete);

    assertThat(world.engine.reader().verify(id))
        .containsExactly(key + (delete ? " is missing" : " was altered"));

    world.add("talk", Request.DEFAULT);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.kinds.asked("transcribe")).isEqualTo(12 + 1 + 2);
    assertThat(world.status(id).errors()).singleElement().asString().contains(key);
    assertThat(world.engine.reader().verify(id)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/timeline", "/plan", "/02-00-checkpoint", "/03-00-checkpoint"})
  void damageInMidRunIsMendedUnasked(String body) {
    world.atAsk(15, () -> world.store.alter(world.store.keysWith(body).get(0)));
    String id = world.publish("talk", TALK);

    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.status(id).errors()).singleElement().asString().contains(body, "was altered");
    assertThat(world.engine.reader().verify(id)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"/timeline, 0", "/plan, 0", "/part, 12", "/manifest, 24"})
  void aDamagedPublishedBodyIsNamedAndMended(String body, int recomputed) {
    String id = world.publish("talk", TALK);
    String key = world.store.keysWith(body).get(0);
    world.store.alter(key);

    assertThat(world.engine.reader().verify(id)).containsExactly(key + " was altered");
    if (!body.equals("/timeline")) {
      assertThatThrownBy(() -> world.results(id)).isInstanceOf(DamageException.class);
    }

    world.add("talk", Request.DEFAULT);
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
    assertThat(world.kinds.asks).hasSize(24 + recomputed);
    assertThat(world.engine.reader().verify(id)).isEmpty();
  }

  @Test
  void aSoundCheckpointInAnothersPlaceIsNotUsed() {
    world.dieAtAsk(7);
    String id = world.publish("talk", TALK);
    List<String> keys = world.store.keysWith("/02-00-checkpoint");
    Catalog.Row row =
        world.catalog.rows(id).stream()
            .filter(lane -> lane.key().name().endsWith("/02-00"))
            .findFirst()
            .orElseThrow();
    String swapped =
        row.body()
            .replace(keys.get(0), "?")
            .replace(keys.get(1), keys.get(0))
            .replace("?", keys.get(1));
    world.catalog.commit(
        List.of(new Catalog.Put(new Catalog.Row(row.key(), "new", swapped), null, row.stamp())));

    assertThat(world.engine.reader().verify(id))
        .isNotEmpty()
        .allMatch(line -> line.contains("out of place"));
  }

  @Test
  void aSourceCannotPoseAsFinishedWork() {
    String id = world.publish("talk", TALK);
    String posing = world.store.keysWith("/manifest").get(0);
    String other = world.publish(posing, world.catalog.rows(id).get(0).body().getBytes(UTF_8));

    assertThat(world.open(other).isText()).isTrue();
    assertThat(world.open(other).spoken(Span.ALL)).isEmpty();
    assertThat(world.results(id)).isEqualTo(World.undisturbed(TALK));
  }
}
