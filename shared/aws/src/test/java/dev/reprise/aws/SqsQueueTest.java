package dev.reprise.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.LaneId;
import dev.reprise.core.Stage;
import dev.reprise.core.port.Task;
import dev.reprise.core.port.WorkQueue;
import dev.reprise.core.testing.WorkQueueContract;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqsQueueTest extends WorkQueueContract {
  private final StackSettings.Queues queues = Emulator.newQueues();
  private final SqsQueue queue = new SqsQueue(Emulator.clients(), queues);

  private static List<Letter> letters(String url) {
    return Stream.generate(() -> Emulator.take(url))
        .takeWhile(batch -> !batch.isEmpty())
        .flatMap(List::stream)
        .map(message -> Letter.read(Json.read(message.body(), JsonNode.class)))
        .toList();
  }

  @Override
  protected WorkQueue queue() {
    return queue;
  }

  @Override
  protected List<Task> receive(int expected) {
    return Stream.of(queues.plan(), queues.enrich(), queues.publish(), queues.background())
        .flatMap(url -> letters(url).stream())
        .map(Letter::task)
        .toList();
  }

  @Test
  void eachTaskGoesToTheQueueOfItsFunction() {
    List<Task> lanes =
        IntStream.range(0, 4).mapToObj(n -> Task.work("d", new LaneId("run", n, 0))).toList();
    Task repair = new Task("r", Stage.ENRICH, new LaneId("run", 2, 0), null, true);

    queue.send(lanes, Duration.ZERO);
    queue.send(List.of(Task.advance("a"), Task.publish("p"), repair), Duration.ZERO);

    assertThat(letters(queues.enrich()))
        .extracting(Letter::task)
        .containsExactlyInAnyOrderElementsOf(lanes);
    assertThat(letters(queues.plan())).extracting(Letter::task).containsExactly(Task.advance("a"));
    assertThat(letters(queues.publish()))
        .extracting(Letter::task)
        .containsExactly(Task.publish("p"));
    assertThat(letters(queues.background())).extracting(Letter::task).containsExactly(repair);
  }

  @Test
  void aChainOfMessagesEnds() {
    queue.continueFrom(499);
    queue.send(List.of(Task.advance("a")), Duration.ZERO);
    queue.continueFrom(letters(queues.plan()).get(0).hops());
    queue.send(List.of(Task.advance("a")), Duration.ZERO);

    assertThatThrownBy(() -> letters(queues.plan())).hasMessageContaining("500 messages in a row");
  }
}
