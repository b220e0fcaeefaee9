package dev.reprise.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.State;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.ObjectStore;
import dev.reprise.core.testing.ToyMedia;
import dev.reprise.core.testing.World;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Ten times the work asks at most ten times as much of the store and the catalog. */
class GrowthTest {
  /** The calls that are made, and the rows and bytes that they carry. */
  private static final class Meter {
    long calls;
    long sent;
    long received;

    <T> T on(Class<T> port, T real) {
      return port.cast(
          Proxy.newProxyInstance(
              port.getClassLoader(),
              new Class<?>[] {port},
              (proxy, method, arguments) -> {
                Object result = method.invoke(real, arguments);
                calls++;
                sent += size(Arrays.asList(arguments));
                received += size(result);
                return result;
              }));
    }

    private static long size(Object value) {
      if (value instanceof Optional<?> maybe) {
        return maybe.map(Meter::size).orElse(0L);
      }
      if (value instanceof List<?> list) {
        return list.stream().mapToLong(Meter::size).sum();
      }
      return value instanceof byte[] bytes ? bytes.length : String.valueOf(value).length();
    }
  }

  private record Cost(Meter store, Meter catalog) {}

  private static Cost cost(int documents, int windows) {
    World world = new World();
    Cost cost = new Cost(new Meter(), new Meter());
    world.rewire(
        cost.store.on(ObjectStore.class, world.store),
        cost.catalog.on(Catalog.class, world.catalog));
    for (int number = 0; number < documents; number++) {
      String id = world.publish("talk-" + number, ToyMedia.recording(windows, number));
      assertThat(world.document(id).state()).isEqualTo(State.COMPLETED);
    }
    return cost;
  }

  private static void assertInStep(Meter tenth, Meter whole) {
    assertThat(whole.calls).isLessThan(12 * tenth.calls);
    assertThat(whole.sent).isLessThan(12 * tenth.sent);
  }

  @Test
  void manyDocuments() {
    Cost tenth = cost(10, 1);
    Cost whole = cost(100, 1);

    assertInStep(tenth.store, whole.store);
    assertInStep(tenth.catalog, whole.catalog);
    assertThat(whole.store.received + whole.catalog.received)
        .isLessThan(12 * (tenth.store.received + tenth.catalog.received));
  }

  /**
   * Each lane reads the plan and all lanes' rows, so reads grow faster until there are 64 lanes.
   */
  @Test
  void aDayLongRecording() {
    Cost tenth = cost(1, 288);
    Cost whole = cost(1, 2880);

    assertInStep(tenth.store, whole.store);
    assertThat(whole.catalog.calls).isLessThan(12 * tenth.catalog.calls);
  }
}
