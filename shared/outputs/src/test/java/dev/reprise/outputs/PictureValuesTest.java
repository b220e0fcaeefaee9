package dev.reprise.outputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Seen.Label;
import dev.reprise.core.document.Seen.Line;
import dev.reprise.core.document.Token;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Input;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.vision.Box;
import dev.reprise.inference.vision.Found;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PictureValuesTest {
  private static Found read(String text, double score) {
    return new Found(text, score, new Box(0, 0, 1, 1));
  }

  private static List<String> passages(String kind, Seen value) {
    return Passage.cut(new Input(kind, new Span(0, 9), Json.tree(value))).stream()
        .map(Token::line)
        .toList();
  }

  @Test
  void theSameTextInFollowingFramesIsOneLine() {
    TimedLines lines = new TimedLines();
    lines.add(new Span(0, 2), List.of(read("Ferrytimes", 0.8), read("9:30", 0.9)));
    lines.add(new Span(2, 4), List.of(read("Ferry times", 0.95), read("9:45", 0.9)));
    lines.add(new Span(4, 6), List.of(read("Ferry times.", 0.9), read("9:30", 0.9)));

    assertThat(lines.writing().lines())
        .map((Line line) -> line.text() + " " + line.startNs() + "-" + line.endNs())
        .containsExactly("Ferry times 0-6", "9:30 0-2", "9:45 2-4", "9:30 4-6");
  }

  @Test
  void equalScoresRankByLabel() {
    Seen.Labels best =
        new Ranking(3, 0.1)
            .apply(List.of("d", "c", "b", "a", "e"), new float[] {0.2f, 0.2f, 0.2f, 0.05f, 0.35f});

    assertThat(best.labels()).map(Label::label).containsExactly("e", "b", "c");
  }

  @Test
  void weakGuessesMakeNoPassage() {
    List<Double> box = List.of(0.0, 0.0, 1.0, 1.0);
    Seen.Detection goat = new Seen.Detection("goat", 0.97, box, 1);
    Seen.Detection kite = new Seen.Detection("kite", 0.75, box, 1);
    Seen.Writing writing =
        new Seen.Writing(
            List.of(new Line("Exit", 0.99, box, 0, 9), new Line("l|i", 0.7, box, 0, 9)));

    assertThat(passages("detect", new Seen.Detections(List.of(goat, goat, kite), 0)))
        .containsExactly("goat");
    assertThat(passages("classify", new Seen.Labels(List.of(new Label("yurt", 0.3))))).isEmpty();
    assertThat(passages("ocr", writing)).containsExactly("Exit");
  }

  @Test
  void aDescriptionIsTakenOutOfWhatSurroundsIt() {
    String reply = "Sure!\n```json\n{\"scene\": \"A\\n pier\", \"objects\": [\"boat\", 3]}\n```";

    assertThat(Describe.parse(reply))
        .isEqualTo(new Seen.Description("A pier", List.of(), List.of(), List.of("boat")));
  }

  @Property(tries = 300, seed = "6")
  void aDamagedReplyGivesADescriptionOrSpendsAnAttempt(
      @ForAll @IntRange(max = 39) int at, @ForAll @StringLength(max = 4) String inserted) {
    String whole = "{\"scene\": \"A pier\", \"people\": [\"a man\"]}";
    try {
      assertThat(
              Describe.parse(whole.substring(0, at) + inserted + whole.substring(at + 1)).scene())
          .isNotEmpty();
    } catch (BadInputException e) {
      assertThat(e).hasMessageContaining("not the JSON");
    }
  }

  private static Object identity(String endpoint, String model, String revision) {
    Map<String, String> keys = Map.of("endpoint", endpoint, "model", model, "revision", revision);
    return Json.tree(
        new Describe(Map.of()).producer(Settings.of(Json.tree(keys)), null).identity());
  }

  @Test
  void anOutsideModelIsKnownByItsEndpointNameAndRevision() {
    assertThat(identity("http://one.invalid/v1/", "m", "1"))
        .isEqualTo(identity("http://one.invalid/v1", "m", "1"))
        .isNotEqualTo(identity("http://two.invalid/v1", "m", "1"))
        .isNotEqualTo(identity("http://one.invalid/v1", "n", "1"))
        .isNotEqualTo(identity("http://one.invalid/v1", "m", "2"));
  }

  @ParameterizedTest
  @CsvSource({
    "https://me:secret@one.invalid, REPRISE_ENDPOINT_KEY",
    "https://one.invalid?key=secret, REPRISE_ENDPOINT_KEY",
    "one.invalid:8080, an address like",
    "bedrock, region"
  })
  void aWrongEndpointIsRefused(String endpoint, String advice) {
    assertThatThrownBy(() -> identity(endpoint, "m", "1"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(advice)
        .hasMessageNotContaining("secret");
  }
}
