package dev.reprise.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.port.ObjectStore;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every object store must do. */
public abstract class ObjectStoreContract {
  /** A new, empty store. */
  protected abstract ObjectStore store();

  @Test
  public void givesBackWhatWasPut() {
    ObjectStore store = store();
    byte[] bytes = new byte[300_000];
    new Random(1).nextBytes(bytes);
    store.putIfAbsent("a/b/c.gz", bytes);
    store.putIfAbsent("a/empty", new byte[0]);

    assertThat(store.get("a/b/c.gz").orElseThrow()).isEqualTo(bytes);
    assertThat(store.get("a/empty").orElseThrow()).isEmpty();
    assertThat(store.get("a/b/other")).isEmpty();
    assertThat(store.get("no/such/folder")).isEmpty();
  }

  @Test
  public void givesAsMuchOfARangeAsThereIs() {
    ObjectStore store = store();
    store.putIfAbsent("a/key", new byte[] {0, 1, 2, 3});

    assertThat(store.get("a/key", new Span(1, 3)).orElseThrow()).containsExactly(1, 2);
    assertThat(store.get("a/key", new Span(3, 9)).orElseThrow()).containsExactly(3);
    assertThat(store.get("a/key", new Span(5, 9)).orElseThrow()).isEmpty();
    assertThat(store.get("a/other", new Span(0, 1))).isEmpty();
  }

  @Test
  public void neverReplacesAnObject() {
    ObjectStore store = store();
    store.putIfAbsent("a/key", new byte[] {1});
    store.putIfAbsent("a/key", new byte[] {2});

    assertThat(store.get("a/key").orElseThrow()).containsExactly(1);
  }

  @Test
  public void listsInOrderAPageAtATime() {
    ObjectStore store = store();
    for (String key : List.of("a/2", "a/1/y", "ab/1", "a/1-x", "a/3", "b/1")) {
      store.putIfAbsent(key, new byte[1]);
    }

    assertThat(store.list("a/", null, 3)).containsExactly("a/1-x", "a/1/y", "a/2");
    assertThat(store.list("a/", "a/2", 3)).containsExactly("a/3");
    assertThat(store.list("none/", null, 3)).isEmpty();
  }

  @Test
  public void deletesWhatIsThereAndPassesOverTheRest() {
    ObjectStore store = store();
    store.putIfAbsent("a/b/1", new byte[1]);
    store.putIfAbsent("a/2", new byte[1]);
    store.delete(List.of());
    store.delete(
        Stream.concat(IntStream.range(0, 1001).mapToObj(i -> "a/never/" + i), Stream.of("a/b/1"))
            .toList());

    assertThat(store.list("a/", null, 10)).containsExactly("a/2");

    store.putIfAbsent("a/b/1", new byte[] {7});
    assertThat(store.get("a/b/1").orElseThrow()).containsExactly(7);
  }
}
