package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Speech;
import dev.reprise.core.port.MediaReader;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a window from 0 to 2 s. Words are written as text, start and end in ms, and confidence. */
class LastWordsTest {
  private static final long MS = Times.MILLISECOND_NS;

  /** The next window's first word is timed too early here. */
  private static final String ACROSS =
      "the 550 1050 1/end 1200 1500 1/is 1500 1990 1/near 2300 2600 1";

  private static final String NEXT = "Is 2050 2300 1/near. 2300 2600 1";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      textBlock =
          """
          a guess,              3000, the 500 1940 1/the 1950 2000 0.7,   the
          said twice,           3000, the 500 1700 1/the 1800 2000 0.7,   the the
          timed late,           3000, the 500 1940 1/the 1950 2000 0.95,  the the
          ends the recording,   2000, the 500 1940 1/the 1950 2000 0.7,   the the
          missed,               3000, the 500 1000 1,                     the end
          misheard,             3000, the 500 1000 1/thanks 1200 1900 0.1, the end
          nothing more is said, 1000, the 500 1000 1,                     the
          """)
  void eachWordComesOnce(String what, long soundEndMs, String heard, String expected) {
    LastWords lastWords =
        new LastWords(
            new Span(0, 2000 * MS),
            span -> sound(span, soundEndMs * MS),
            span -> phrases(span.start() == 0 ? ACROSS : NEXT));

    assertThat(lastWords.mend(phrases(heard)))
        .flatMap(Speech.Phrase::words)
        .map(Speech.Word::text)
        .containsExactly(expected.split(" ", -1));
  }

  private static float[] sound(Span span, long endNs) {
    long step = MediaReader.Decoder.NS_PER_SAMPLE;
    float[] samples = new float[(int) (span.length() / step)];
    for (int i = 0; i < samples.length && span.start() + i * step < endNs; i++) {
      samples[i] = 0.1f;
    }
    return samples;
  }

  private static List<Speech.Phrase> phrases(String words) {
    return Stream.of(words.split("/", -1))
        .map(word -> word.split(" ", -1))
        .map(
            part ->
                new Speech.Word(
                    part[0],
                    Long.parseLong(part[1]) * MS,
                    Long.parseLong(part[2]) * MS,
                    Double.parseDouble(part[3])))
        .map(word -> new Speech.Phrase(List.of(word)))
        .toList();
  }
}
