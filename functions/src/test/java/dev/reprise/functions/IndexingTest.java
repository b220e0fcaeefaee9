package dev.reprise.functions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.aws.IndexLetter;
import dev.reprise.core.Json;
import dev.reprise.core.search.Hit;
import dev.reprise.core.search.IndexTask;
import dev.reprise.core.search.SearchQuery;
import java.util.List;
import org.junit.jupiter.api.Test;

class IndexingTest {
  private final ToyStack toy = new ToyStack(true);

  private List<String> found(String text) {
    return toy.stack.index().find(SearchQuery.ofText(text, List.of())).hits().stream()
        .map(Hit::name)
        .distinct()
        .toList();
  }

  private void publish(String key, String text) {
    toy.put(key, text.getBytes(UTF_8));
    toy.notifyOf(key);
  }

  @Test
  void aPublishedDocumentIsFoundUntilItsDeleteMarkerAndThenErased() {
    publish("kept.txt", "A word to keep.");
    publish("secret.txt", "A word like xqzj.");
    assertThat(found("word")).containsExactly("kept.txt", "secret.txt");

    toy.s3.deleteObject(delete -> delete.bucket(toy.media).key("secret.txt"));
    toy.invoke(toy.plan, Samples.notification(toy.media, "secret.txt"));
    assertThat(found("word")).containsExactly("kept.txt");

    toy.drain();
    toy.stack.index().expunge();
    toy.drain();
    assertThat(toy.state().list("index/", null, 100))
        .map(key -> new String(toy.state().get(key).orElseThrow(), ISO_8859_1))
        .anyMatch(file -> file.contains("keep"))
        .noneMatch(file -> file.contains("xqzj"));
  }

  @Test
  void aBatchIsOneCommitAndABadMessageFailsAlone() {
    String tidy = Json.text(new IndexLetter(1, IndexTask.TIDY));

    toy.invoke(toy.publish, ToyStack.indexBatch(List.of(tidy, tidy, tidy)));
    assertThat(toy.logged("indexed")).hasSize(1);

    JsonNode reply = toy.invoke(toy.publish, ToyStack.indexBatch(List.of("{}", tidy)));
    assertThat(reply.get("batchItemFailures")).hasSize(1);
    assertThat(toy.logged("indexed")).hasSize(2);
  }
}
