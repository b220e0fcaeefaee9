package dev.reprise.core.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Json;
import dev.reprise.core.output.Input;
import dev.reprise.core.text.TextKind;
import java.util.ArrayList;
import java.util.List;

/**
 * The value of an {@code embed} output: a sentence or so, which is what a search finds.
 *
 * @param spans its phrases, with offsets into its own text
 * @param vector little-endian 32-bit floats in Base64, of unit length
 */
public record Passage(String text, List<Transcript.Phrase> spans, String vector) {
  public static final String KIND = "embed";

  /** "Yes." alone means nothing, so it goes with the sentence after it. */
  private static final int LEAST_BYTES = 48;

  /** No tokenizer makes more tokens than bytes, and the models take 512. */
  private static final int MOST_BYTES = 400;

  public static Passage of(List<Token> tokens, float[] vector) {
    Transcript transcript = Transcript.of(tokens);
    return new Passage(transcript.text(), transcript.spans(), Vectors.encode(vector));
  }

  public float[] floats() {
    return Vectors.decode(vector);
  }

  /** The words of each passage in a transcript's or a text's value, or in what was seen. */
  public static List<List<Token>> cut(Input input) {
    if (Seen.KINDS.containsKey(input.kind())) {
      return Seen.of(input).captions(input.span()).stream()
          .flatMap(caption -> cut(caption).stream())
          .toList();
    }
    List<Token> tokens =
        input.kind().equals(Speech.KIND)
            ? Json.read(input.value(), Speech.class).tokens(null, null)
            : Token.ofText(
                Json.read(input.value(), TextKind.Value.class).text(), input.span().start());
    return cut(tokens);
  }

  /** Each word of a caption lasts as long as all of it. */
  public static List<List<Token>> cut(Seen.Caption caption) {
    return cut(
        Token.ofText(caption.text(), 0).stream()
            .map(word -> new Token(word.text(), caption.span(), 1, null))
            .toList());
  }

  private static List<List<Token>> cut(List<Token> tokens) {
    List<List<Token>> passages = new ArrayList<>();
    List<Token> open = new ArrayList<>();
    for (List<Token> sentence : Sentences.of(tokens)) {
      boolean afterPause =
          !open.isEmpty()
              && sentence.get(0).origin() != null
              && Sentences.isBreak(open.get(open.size() - 1), sentence.get(0));
      if (afterPause || bytes(open) >= LEAST_BYTES) {
        passages.add(open);
        open = new ArrayList<>();
      }
      open.addAll(sentence);
    }
    if (!open.isEmpty()) {
      passages.add(open);
    }
    return passages.stream()
        .flatMap(passage -> Sentences.fit(passage, run -> bytes(run) <= MOST_BYTES).stream())
        .toList();
  }

  private static int bytes(List<Token> tokens) {
    return Token.line(tokens).getBytes(UTF_8).length;
  }
}
