package dev.reprise.core.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.Json;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.testing.ToyKinds;
import dev.reprise.core.testing.World;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipeTest {
  private static List<String> ids(byte[] file, boolean json) {
    Targets targets = new World().engine.targets();
    Request request = new Request(Recipe.parse(file, json), List.of(), null);
    targets.check(request);
    Target target = targets.current(targets.select(null, request));
    return Stream.concat(
            target.outputs().stream().map(Output::id), Stream.of(target.policy().toString()))
        .toList();
  }

  private static List<String> ids(String yaml) {
    return ids(yaml.getBytes(UTF_8), false);
  }

  @Test
  void aRecipeAsPeopleSaveItMeansTheSame() {
    List<String> clean = ids(ToyKinds.RECIPE);

    assertThat(ids("\uFEFF" + ToyKinds.RECIPE.replace("\n", "\r\n"))).isEqualTo(clean);
    assertThat(ids(ToyKinds.RECIPE.replace(' ', '\u00a0'))).isEqualTo(clean);
    assertThat(ids(("\uFEFF" + ToyKinds.RECIPE).getBytes(StandardCharsets.UTF_16LE), false))
        .isEqualTo(clean);
    assertThat(
            ids(
                ToyKinds.RECIPE
                    .replace("kind: t", "Kind: T")
                    .replace("outputs", "Outputs")
                    .replace("from: speech", "FROM: [Speech]")))
        .isEqualTo(clean);
    assertThat(ids(ToyKinds.RECIPE + "windows: {preset: audio_video, min: 5, max: 0:30}"))
        .isEqualTo(clean);
    assertThat(
            ids(
                "\uFEFF{\n\t\"outputs\": {\"m\": {\"kind\": \"embed\", \"from\": \"s\"}, \"s\": {\"kind\": \"transcribe\"},}} // Mine"
                    .getBytes(UTF_8),
                true))
        .isEqualTo(clean);
  }

  @Test
  void anOutputIdFollowsItsModelAndItsInputs() {
    List<String> plain = ids(ToyKinds.RECIPE);
    List<String> pinned = ids(ToyKinds.RECIPE.replace("toy/ear}", "toy/ear, generation: ear0}"));

    assertThat(pinned.subList(1, 3)).doesNotContainAnyElementsOf(plain);
    assertThat(ids(ToyKinds.RECIPE.replace("toy/ear}", "toy/ear, generation: ear1, required: no}")))
        .isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``|list from 1 to 16 outputs
          [speech]|expected keys with values
          outputs:~  a:~    kind: transcribe~    modle: x|line 4: outputs.a.modle: unknown key. Did you mean "model"?
          outputs: {a: {kind: transcibe}}|Did you mean "transcribe"?
          outputs: {a: {model: x}}|kind: missing. Choose from: diarize, embed, gist, see, transcribe
          outputs: {a: {kind: transcribe}, A: {kind: transcribe}}|given twice
          outputs:~  a: {kind: transcribe}~  a: {kind: embed}|line 3: Duplicate
          outputs: {a: {kind: embed, from: b}}|there is no output "b"
          outputs: {a: {kind: embed, from: b}, b: {kind: embed, from: a}}|a reads b reads a
          outputs: {a: {kind: transcribe, from: a}}|from: unknown key
          outputs: {a: {kind: transcribe, generation: x}}|has no generation x
          outputs: {a: {kind: transcribe, model: none}}|there is no model none
          outputs: {a: {kind: transcribe, required: maybe}}|expected true or false
          outputs: {text: {kind: transcribe}}|not "text"
          {boundary: b, outputs: {a: {kind: transcribe}}}|boundary: there is no output "b"
          {boundary: a, windows: {max: 31s}, outputs: {a: {kind: transcribe}}}|the most that the boundary output takes
          {windows: {min: 20s, max: 10s}, outputs: {a: {kind: transcribe}}}|windows.min
          {windows: {interval: 5s, min: 2s}, outputs: {a: {kind: transcribe}}}|does not go with min
          {windows: {weights: {cuts: 1}}, outputs: {a: {kind: transcribe}}}|windows.weights.cuts
          {windows: {weights: {cut: 0}}, outputs: {a: {kind: transcribe}}}|a weight above 0
          {windows: {overlap: 16s}, outputs: {a: {kind: transcribe}}}|up to half of max
          {windows: {max: long}, outputs: {a: {kind: transcribe}}}|such as 30s
          outputs:~  a: &x {kind: transcribe}~  b: *x|line 3: YAML aliases
          outputs:~  a: {kind: transcribe~  b: [|line 3
          """)
  void aBadRecipeIsRefusedInOneLine(String yaml, String cause) {
    assertThatThrownBy(() -> ids(yaml.replace('~', '\n')))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void seventeenOutputsAreTooMany() {
    String outputs =
        IntStream.range(0, 17)
            .mapToObj(i -> "o" + i + ": {kind: transcribe}")
            .collect(Collectors.joining(", "));

    assertThatThrownBy(() -> ids("outputs: {" + outputs + "}")).hasMessageContaining("1 to 16");
  }

  @Test
  void anUnknownOutputInAFlagIsRefused() {
    assertThatThrownBy(
            () ->
                new World().engine.targets().check(new Request(null, List.of(), List.of("speach"))))
        .hasMessageContaining("Did you mean \"speech\"?");
  }

  @Property(seed = "1", tries = 1000)
  void anyBytesAreTakenOrRefused(@ForAll long seed, @ForAll boolean json) {
    Random random = new Random(seed);
    byte[] file =
        json
            ? Json.bytes(ToyKinds.recipe(ToyKinds.RECIPE).tree())
            : ToyKinds.RECIPE.getBytes(UTF_8);
    for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
      file[random.nextInt(file.length)] =
          (byte)
              (random.nextBoolean()
                  ? random.nextInt()
                  : "{}[]:,\"'&*!|>-#\n\t".charAt(random.nextInt(17)));
    }
    try {
      assertThat(ids(file, json)).isNotEmpty();
    } catch (RefusedException e) {
      assertThat(e.getMessage().lines()).hasSize(1);
    }
  }

  @Test
  void scalarsStayAsTheyWereWritten() {
    Recipe recipe = ToyKinds.recipe("words: [007, 3.10, no, 1_000, 0:30]");

    assertThat(Settings.of(recipe.tree()).texts("words"))
        .containsExactly("007", "3.10", "no", "1_000", "0:30");
    assertThat(ToyKinds.recipe(recipe.yaml()).id()).isEqualTo(recipe.id());
  }
}
