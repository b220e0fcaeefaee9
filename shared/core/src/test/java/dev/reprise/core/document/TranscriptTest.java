package dev.reprise.core.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.output.Input;
import dev.reprise.core.text.SavedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

public class TranscriptTest {
  private static final List<String> WORDS =
      List.of(" the", " Größe", " end.", " so,", "日本", "語。", " 🎙", " Dr.", " " + "long".repeat(9));

  /** Phrases of up to twelve words, in several scripts, with a pause now and then. */
  public static Speech speech(long seed) {
    Random random = new Random(seed);
    List<Speech.Phrase> phrases = new ArrayList<>();
    long ns = 0;
    for (int phrase = random.nextInt(12); phrase > 0; phrase--) {
      List<Speech.Word> words = new ArrayList<>();
      for (int word = 1 + random.nextInt(12); word > 0; word--) {
        long start = ns + (random.nextInt(15) == 0 ? 2 * Times.SECOND_NS : 0);
        ns = start + (20 + random.nextInt(600)) * Times.MILLISECOND_NS;
        words.add(new Speech.Word(WORDS.get(random.nextInt(WORDS.size())), start, ns, 1));
      }
      phrases.add(new Speech.Phrase(words));
    }
    return new Speech("xx", false, phrases);
  }

  private static String cut(String text, Transcript.Phrase span) {
    return new String(
        text.getBytes(UTF_8), span.startByte(), span.endByte() - span.startByte(), UTF_8);
  }

  @Property(seed = "1", tries = 200)
  void eachSpanPointsAtItsPhrase(@ForAll long seed) {
    Speech speech = speech(seed);
    Transcript transcript = Transcript.of(speech.tokens(3, 0));

    assertThat(transcript.spans())
        .map(span -> cut(transcript.text(), span))
        .isEqualTo(
            speech.phrases().stream()
                .map(
                    phrase ->
                        phrase.words().stream()
                            .map(Speech.Word::text)
                            .collect(Collectors.joining())
                            .strip())
                .toList());
    assertThat(transcript.spans())
        .allMatch(span -> span.ordinal() == 3 && span.language().equals("xx"));
  }

  @Property(seed = "1", tries = 200)
  void passagesHoldEveryWordOnceAndInventNoTime(@ForAll long seed) {
    Speech speech = speech(seed);
    List<Token> words = speech.tokens(null, null);
    List<List<Token>> passages = Passage.cut(new Input(Speech.KIND, Span.ALL, Json.tree(speech)));

    assertThat(passages.stream().flatMap(List::stream)).isEqualTo(words);
    for (List<Token> tokens : passages) {
      Passage passage = Passage.of(tokens, new float[] {0.6f, -0.8f});
      assertThat(passage.floats()).containsExactly(0.6f, -0.8f);
      assertThat(passage.text().getBytes(UTF_8).length).isLessThanOrEqualTo(400);
      assertThat(
              passage.spans().stream()
                  .map(span -> cut(passage.text(), span))
                  .collect(Collectors.joining())
                  .replace(" ", ""))
          .isEqualTo(passage.text().replace(" ", ""));
      for (Transcript.Phrase span : passage.spans()) {
        assertThat(tokens)
            .anyMatch(word -> word.span().start() == span.startNs())
            .anyMatch(word -> word.span().end() == span.endNs());
      }
    }
  }

  @Property(seed = "1", tries = 300)
  void theWordsOfATextAreItsOwnBytes(
      @ForAll @Size(max = 200) List<@IntRange(max = 8) Integer> picks) {
    List<String> bits = List.of("a", " ", "\r\n", "é", "語", "。", "🎙", "\uFEFF", "x".repeat(50));
    String text = picks.stream().map(bits::get).collect(Collectors.joining());
    byte[] bytes = text.getBytes(UTF_8);
    List<Token> words = Token.ofText(text, 10);

    for (Token word : words) {
      assertThat(
              SavedText.plain(
                  new String(
                      bytes, (int) word.span().start() - 10, (int) word.span().length(), UTF_8)))
          .isEqualTo(word.text());
    }
    assertThat(Token.line(words).replace(" ", "")).isEqualTo(text.replaceAll("[\\s\uFEFF]", ""));
  }
}
