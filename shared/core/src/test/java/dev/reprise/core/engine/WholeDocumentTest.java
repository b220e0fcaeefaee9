package dev.reprise.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Derived outputs that read all windows at once. */
class WholeDocumentTest {
  private static final byte[] TALK = ToyMedia.recording(70, 1);
  private static final String RECIPE =
      ToyKinds.RECIPE
          + """
            gist: {kind: gist, from: speech}
            deeper: {kind: gist, from: [gist, meaning]}
          """;

  private final World world = new World();

  @BeforeEach
  void putTheSource() {
    world.files.put("talk", TALK);
  }

  @Test
  void hasOneValueMadeFromAllThatItReads() {
    String id = world.add("talk", RECIPE);

    assertThat(world.results(id).get("gist"))
        .singleElement()
        .satisfies(
            result -> {
              assertThat(result.span()).isEqualTo(world.open(id).manifest().content().extent());
              assertThat(result.value().get("read").asInt()).isEqualTo(70);
            });
    assertThat(world.results(id).get("deeper").get(0).value().get("read").asInt()).isEqualTo(71);
    assertThat(world.kinds.asked("gist")).isEqualTo(2);
  }

  @Test
  void isComputedAgainOnlyWhenWhatItReadsChanges() {
    world.add("talk", RECIPE);
    world.files.put("copy", TALK);
    world.add("copy", RECIPE);
    assertThat(world.kinds.asked("gist")).isEqualTo(2);

    world.kinds.generations.put("toy/mind", "mind2");
    world.add("talk", RECIPE);
    assertThat(world.kinds.asked("gist")).isEqualTo(3);

    world.add("talk", RECIPE.replace("toy/ear}", "toy/ear, shout: yes}"));
    assertThat(world.kinds.asked("gist")).isEqualTo(5);
  }

  @Test
  void resumesAfterADeath() {
    World calm = new World();
    calm.files.put("talk", TALK);
    String id = calm.add("talk", RECIPE);
    world.dieAtAsk(calm.kinds.asks.size());
    world.add("talk", RECIPE);

    world.add("talk", RECIPE);

    assertThat(world.results(id)).isEqualTo(calm.results(id));
    assertThat(world.kinds.asks).hasSize(calm.kinds.asks.size() + 1);
  }
}
