package dev.reprise.outputs.insight;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Piece;
import dev.reprise.core.recipe.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Stored values for insights to read, and what they make of them. */
final class Pieces {
  static final long WORD_NS = 400 * Times.MILLISECOND_NS;

  private Pieces() {}

  /** A text, spoken without a pause. */
  static Input spoken(String text) {
    List<Speech.Word> words = new ArrayList<>();
    for (String word : text.strip().split("\\s+", -1)) {
      words.add(
          new Speech.Word(" " + word, words.size() * WORD_NS, (words.size() + 1) * WORD_NS, 1));
    }
    return new Input(
        Speech.KIND,
        new Span(0, words.size() * WORD_NS),
        Json.tree(new Speech("en", false, List.of(new Speech.Phrase(words)))));
  }

  static Input seen(String kind, int fromSecond, int toSecond, Object value) {
    return new Input(kind, seconds(fromSecond, toSecond), Json.tree(value));
  }

  static Span seconds(int from, int to) {
    return new Span(from * Times.SECOND_NS, to * Times.SECOND_NS);
  }

  static List<Input> withVectors(Input words, Function<String, float[]> embed) {
    return Stream.concat(
            Stream.of(words),
            Passage.cut(words).stream()
                .map(
                    run ->
                        new Input(
                            Passage.KIND,
                            Token.extent(run),
                            Json.tree(Passage.of(run, embed.apply(Token.line(run)))))))
        .toList();
  }

  static Piece whole(List<Input> inputs) {
    return new Piece(
        inputs.stream().map(Input::span).reduce(new Span(0, 0), Span::union), 0, inputs, "");
  }

  static <T> T told(Kind kind, Class<T> type, List<Input> inputs) {
    var teller = (WholeInsight.Teller) kind.producer(Settings.of(Json.tree(Map.of())), null);
    return Json.read(Json.tree(teller.tell(whole(inputs))), type);
  }
}
