package dev.reprise.inference.speech;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Json;
import dev.reprise.inference.speech.Spelling.Piece;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  private static String joined(List<byte[]> tokens) {
    return Spelling.words(tokens).stream().map(Piece::text).collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      value = {
        "' Half|-|past| four|.'  > ' Half-past| four.'",
        "' ¿|Qué|?| Sí| !'       > ' ¿Qué?| Sí !'",
        "'灯台|は|、|20|17|年|。' > '灯台|は、|2017|年。'",
        "' ...'                  > ''"
      })
  void groupsTokensIntoWords(String tokens, String words) {
    List<byte[]> bytes = Stream.of(tokens.split("\\|")).map(t -> t.getBytes(UTF_8)).toList();

    assertThat(Spelling.words(bytes).stream().map(Piece::text).collect(Collectors.joining("|")))
        .isEqualTo(words);
  }

  @Property(tries = 200, seed = "1")
  void givesBackTheTextWhereverTokensCutItsCharacters(@ForAll Random random) {
    String text = " Größe, 復興努力。 𠮷田 привет 🐐 ภาษา!";
    ByteBuffer bytes = UTF_8.encode(text);
    List<byte[]> tokens = new ArrayList<>();
    while (bytes.hasRemaining()) {
      byte[] token = new byte[Math.min(bytes.remaining(), 1 + random.nextInt(5))];
      bytes.get(token);
      tokens.add(token);
    }

    assertThat(joined(tokens)).isEqualTo(text);
  }

  @Property(tries = 200, seed = "1")
  void makesValidUnicodeOfAnyBytes(@ForAll @Size(max = 12) List<@Size(max = 4) List<Byte>> tokens) {
    String text =
        joined(
            tokens.stream().map(token -> Json.MAPPER.convertValue(token, byte[].class)).toList());

    assertThat(new String(text.getBytes(UTF_8), UTF_8)).isEqualTo(text).doesNotContain("\uFFFD");
  }
}
