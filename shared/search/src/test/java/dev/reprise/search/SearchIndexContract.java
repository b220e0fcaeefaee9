package dev.reprise.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Digests;
import dev.reprise.core.error.OutageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What every index must do besides answering: follow its documents, erase them, and mend itself.
 */
abstract class SearchIndexContract extends QueryContract {
  @Test
  void aNewRevisionReplacesTheOld() {
    publish(new Draft("a").says("first word"));
    assertThat(texts("word")).containsExactly("first word");

    publish(new Draft("a").says("second word"));
    assertThat(texts("word")).containsExactly("second word");
  }

  @Test
  void aHiddenDocumentIsNeverShownAndCrowdsOutNoOtherBeforeTheIndexIsTold() {
    Draft crowd = new Draft("crowd");
    IntStream.range(0, 150).forEach(i -> crowd.says("both words"));
    publish(crowd, new Draft("other").says("some words"));

    hide("crowd");

    assertThat(texts("both words")).containsExactly("some words");
  }

  @Test
  void nothingOfARemovedDocumentIsLeftOnceExpunged() throws IOException {
    for (int batch = 0; batch < 3; batch++) {
      publish(
          new Draft("kept" + batch).says("word"), new Draft("secret" + batch).says("word xqzj"));
    }
    assertThat(files().values()).anyMatch(file -> file.contains("xqzj"));
    for (int batch = 0; batch < 3; batch++) {
      hide("secret" + batch);
      tell("secret" + batch);
    }

    index().expunge();
    settle();

    assertThat(files().values()).noneMatch(file -> file.matches("(?is).*(xqzj|secret).*"));
    assertThat(texts("word")).hasSize(3);
  }

  @Test
  void rebuildingAddsWhatWasMissedAndDropsWhatIsGone() throws IOException {
    publish(new Draft("kept").says("word kept"), new Draft("gone").says("word xqzj"));
    hide("gone");
    corpus.documents.put(
        Digests.id("missed"), new Draft("missed").says("word missed").published(bodies));

    index().rebuild();
    settle();

    assertThat(texts("word")).containsExactly("word kept", "word missed");
    assertThat(files().values()).noneMatch(file -> file.contains("xqzj"));
  }

  @Test
  void anIndexWithAnyFileDamagedOrMissingIsBuiltAgain() throws IOException {
    publish(new Draft("a").says("one word"), new Draft("b").says("two words"));
    for (String part : List.of(".cfs", ".si", "segments")) {
      for (boolean delete : List.of(false, true)) {
        String file =
            files().keySet().stream().filter(name -> name.contains(part)).findFirst().orElseThrow();
        char[] bytes = files().get(file).toCharArray();
        bytes[bytes.length / 2] = (char) (bytes[bytes.length / 2] ^ 1);
        overwrite(file, delete ? null : new String(bytes));

        assertThat(index().verify()).as("%s, deleted: %s", part, delete).isFalse();
        settle();
        assertThat(index().verify()).isTrue();
        assertThat(texts("word")).containsExactly("one word", "two words");
      }
    }
  }

  @Test
  void alteredWordsAreNeverShown() throws IOException {
    publish(new Draft("a").says("it costs XQ pounds"));
    assertThat(files().values()).anyMatch(file -> file.contains("XQ"));
    for (Map.Entry<String, String> file : files().entrySet()) {
      overwrite(file.getKey(), file.getValue().replace("XQ", "YQ"));
    }

    try {
      assertThat(texts("pounds")).containsExactly("it costs XQ pounds");
    } catch (OutageException e) {
      assertThat(e).hasMessageContaining("being built again");
    }
    settle();
    assertThat(texts("pounds")).containsExactly("it costs XQ pounds");
  }
}
