package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.document.Speech;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpellingsTest {
  private static List<Speech.Word> mend(Map<String, String> replace, String... words) {
    List<Speech.Word> timed =
        IntStream.range(0, words.length)
            .mapToObj(i -> new Speech.Word(words[i], i, i + 1, 1 - i / 10.0))
            .toList();
    return new Spellings(replace)
        .mend(new Speech("en", false, List.of(new Speech.Phrase(timed))))
        .phrases()
        .get(0)
        .words();
  }

  @Test
  void aRunOfWordsBecomesOneWithTheirTimes() {
    assertThat(
            mend(
                Map.of("cooper netties", "Kubernetes", "cooper", "no"),
                " On",
                " Cooper",
                " Netties,",
                " too"))
        .containsExactly(
            new Speech.Word(" On", 0, 1, 1),
            new Speech.Word(" Kubernetes,", 1, 3, 0.8),
            new Speech.Word(" too", 3, 4, 0.7));
  }

  @Test
  void onlyWholeWordsAreReplacedAndOnlyOnce() {
    assertThat(
            mend(
                Map.of("cat", "$1 dog", "dog", "cat", "c.t", "no"),
                " cat's",
                " cats",
                " dog",
                " cut"))
        .extracting(Speech.Word::text)
        .containsExactly(" $1 dog's", " cats", " cat", " cut");
  }

  @Test
  void scriptsWithoutSpacesMatchAnywhere() {
    assertThat(mend(Map.of("東経", "東京"), "は東", "経で", "す"))
        .extracting(Speech.Word::text)
        .containsExactly("は東京で", "す");
  }

  @Test
  void anEmptyReplacementDropsTheWord() {
    assertThat(mend(Map.of("um", ""), " so", " um", " yes"))
        .extracting(Speech.Word::text)
        .containsExactly(" so", " yes");
  }
}
