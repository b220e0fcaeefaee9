package dev.reprise.core.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CorpusTest {
  private final World world = new World();
  private final List<String> damaged = new ArrayList<>();
  private final Corpus corpus = Corpus.of(() -> world.engine.reader(), (id, e) -> damaged.add(id));
  private final String first = world.publish("first", ToyMedia.recording(1, 1));
  private final String second = world.publish("second", ToyMedia.recording(1, 2));

  @Test
  void aDiscardedOrUnknownDocumentIsNotVisible() {
    world.engine.operator().discard(first);

    assertThat(corpus.visible(Set.of(first, second, "unknown"))).containsExactly(second);
  }

  @Test
  void anUnreadableRowIsNamedAndPassedOver() {
    world
        .catalog
        .partitions
        .get(first)
        .replaceAll((name, row) -> new Catalog.Row(row.key(), row.stamp(), "{"));

    assertThat(corpus.visible(Set.of(first, second))).containsExactly(second);
    assertThat(corpus.open(first)).isEmpty();
    assertThat(damaged).containsExactly(first, first);
  }

  @Test
  void anOutageIsNotTakenForADocumentThatIsGone() {
    Catalog away =
        (Catalog)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Catalog.class},
                (proxy, method, arguments) -> {
                  throw new OutageException("the catalog is away");
                });
    world.rewire(world.store, away);

    assertThatThrownBy(() -> corpus.open(first)).hasMessage("the catalog is away");
    assertThatThrownBy(() -> corpus.visible(Set.of(first))).hasMessage("the catalog is away");
    assertThat(damaged).isEmpty();
  }
}
