package dev.reprise.core.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.document.Aspect;
import dev.reprise.core.error.RefusedException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchQueryTest {
  private static final List<String> NAMES =
      List.of("from", "to", "people", "min_score", "limit", "offset", "vector", "type", "meta.a");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "speeker|a|there is no filter \"speeker\". Did you mean \"speaker\"?",
        "min-score|1|Did you mean \"min_score\"?",
        "colour|red|Choose from: by, detail, document",
        "meta.|a|there is no filter",
        "vector|action|Did you mean \"actions\"?",
        "type|vidoe|Did you mean \"video\"?",
        "people|3-1|such as 2, 2+ or 2-4",
        "from|noon|give from a time",
        "to|0|before to",
        "min_score|NaN|from 0 to 1",
        "limit|0|from 1 to 1000",
        "offset|991|from 0 to 990"
      })
  void whatIsUnknownOrOutOfRangeIsRefusedWithTheNextStep(String name, String value, String reason) {
    assertThatThrownBy(() -> SearchQuery.ofText("a", List.of(Map.entry(name, value))))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void namesAndValuesAreReadWhateverTheirCaseAndBlankOnesAreLeftOut() {
    SearchQuery query =
        SearchQuery.ofText(
            "a",
            List.of(
                Map.entry("Speaker", " ZOE\u0308  Li"),
                Map.entry("speaker", "Speaker 2"),
                Map.entry("object", ""),
                Map.entry("to", " "),
                Map.entry("min_score", "0,5"),
                Map.entry("VECTOR", "Speech")));

    assertThat(query.vector()).isEqualTo(Aspect.SPEECH);
    assertThat(query.filters())
        .isEqualTo(
            new Filters(
                Map.of("speaker", List.of("zoë li", "speaker 2")), List.of(), null, null, 0.5));
  }

  @Test
  void aPictureIsComparedWithPicturesOnly() {
    assertThat(SearchQuery.ofPicture(new byte[1], List.of()).vector()).isEqualTo(Aspect.PICTURE);
    for (Map.Entry<String, String> wrong : Map.of("vector", "speech", "by", "words").entrySet()) {
      assertThatThrownBy(() -> SearchQuery.ofPicture(new byte[1], List.of(wrong)))
          .isInstanceOf(RefusedException.class);
    }
  }

  @Property(seed = "1", tries = 500)
  void anyValueIsTakenInRangeOrRefusedInOneLine(
      @ForAll @IntRange(max = 8) int name,
      @ForAll @StringLength(max = 12) @NumericChars @Chars({'+', '-', '.', ':', 'h', 'e', '\n'})
          String value) {
    try {
      SearchQuery query = SearchQuery.ofText("a", List.of(Map.entry(NAMES.get(name), value)));
      assertThat(query.offset() + query.limit()).isBetween(1, SearchQuery.MAX_HITS);
      assertThat(query.filters().minScore()).isBetween(0.0, 1.0);
    } catch (RefusedException e) {
      assertThat(e.getMessage()).hasLineCount(1);
    }
  }
}
