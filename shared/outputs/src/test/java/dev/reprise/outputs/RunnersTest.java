package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.output.Model;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunnersTest {
  private final List<String> events = new ArrayList<>();
  private final Runners<String> runners =
      new Runners<>(
          model -> {
            events.add("open " + model.name());
            if (model.name().equals("away")) {
              throw new OutageException("no hub");
            }
            return model.name();
          },
          name -> events.add("close " + name));

  private String use(String name) {
    return runners.use(new Model(name, "1"), runner -> runner);
  }

  @Test
  void loadsOnceAndClosesOnlyWhatIsIdle() {
    runners.use(new Model("busy", "1"), busy -> use("a") + use("a") + use("b"));

    assertThat(events).containsExactly("open busy", "open a", "close a", "open b");
  }

  @Test
  void doesNotAskAnUnreachableHubForEachFile() {
    assertThatThrownBy(() -> use("away")).hasMessage("no hub");
    assertThatThrownBy(() -> use("away")).hasMessage("no hub");

    assertThat(events).containsExactly("open away");
  }
}
