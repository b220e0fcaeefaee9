package dev.reprise.inference.speech;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LoopsTest {
  private static List<Token> tokens(IntStream ids) {
    return ids.mapToObj(id -> new Token(id, true, 1, new float[0])).toList();
  }

  private static List<Word> words(String text, long eachNs) {
    return Stream.of(text.split(" ")).map(word -> new Word(word, 0, eachNs, 1)).toList();
  }

  @Property(tries = 40, seed = "1")
  void findsWhereALongLoopBeginsToRepeat(
      @ForAll @IntRange(max = 20) int before, @ForAll @IntRange(min = 1, max = 30) int period) {
    IntStream ids = IntStream.range(-before, 100).map(i -> i < 0 ? i : i % period);

    assertThat(Loops.secondTurn(tokens(ids))).hasValue(before + period);
  }

  @Test
  void aFewRepeatsAreNoLoop() {
    assertThat(Loops.secondTurn(tokens(IntStream.range(0, 20).map(i -> i % 4)))).isEmpty();
  }

  @Test
  void shortensALoopInsideAWordButNoNumber() {
    assertThat(Loops.withoutStutter(" Z'a'a'a'a'a'a'an")).isEqualTo(" Z'a'an");
    assertThat(Loops.withoutStutter(" 10000000")).isEqualTo(" 10000000");
  }

  @Test
  void dropsOnlyRepeatsThatTakeNoTime() {
    List<Word> spoken = words("go on go on", 200_000_000);
    List<Word> quick = words("a cat", 20_000_000);
    List<Word> all =
        Stream.of(spoken, words("go on go on", 0), quick).flatMap(List::stream).toList();

    assertThat(Loops.withoutEchoes(all))
        .isEqualTo(Stream.concat(spoken.stream(), quick.stream()).toList());
  }
}
