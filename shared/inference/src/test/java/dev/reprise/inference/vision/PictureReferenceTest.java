package dev.reprise.inference.vision;

import static dev.reprise.inference.testing.Models.dot;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.core.Json;
import dev.reprise.core.output.Picture;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.testing.Models;
import dev.reprise.inference.testing.Pictures;
import dev.reprise.inference.text.TextEncoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each architecture, with its preprocessing, against what {@code transformers} gives. */
class PictureReferenceTest {
  private static final String DINO = "facebook/dinov2-small";
  private static final String DETR = "facebook/detr-resnet-50";

  record Looks(Map<String, float[]> vectors) {}

  record Best(String text, double score) {}

  record Labels(Map<String, Best> best) {}

  record Detections(Map<String, List<Found>> found) {}

  record Clip(List<Float> picture, List<String> texts, List<float[]> vectors) {}

  @ParameterizedTest
  @ValueSource(strings = {"pattern", "chelsea.png", "coffee.png", "astronaut.png"})
  void dinoGivesTheSameVector(String name) throws IOException {
    Picture picture = name.equals("pattern") ? Pictures.pattern() : Pictures.photo(name);
    float[] expected = requireNonNull(Models.reference(DINO, Looks.class).vectors().get(name));
    try (PictureModel model = PictureModel.encoder(Models.prepare(DINO))) {
      assertThat(dot(model.run(List.of(picture)).get(0), expected)).isGreaterThan(0.99);
    }
  }

  @Test
  void aVectorDoesNotDependOnItsCompanions() {
    try (PictureModel model = PictureModel.encoder(Models.prepare(DINO))) {
      Picture sliver = Pictures.draw(1, 900, (x, y) -> y);
      List<float[]> together = model.run(List.of(Pictures.plain(0), Pictures.pattern(), sliver));

      assertThat(together.get(1)).isEqualTo(model.run(List.of(Pictures.pattern())).get(0));
      assertThat(dot(together.get(2), together.get(2))).isCloseTo(1, within(1e-4));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"microsoft/resnet-50", "google/vit-base-patch16-224"})
  void classifiersGiveTheSameTopLabel(String name) throws IOException {
    Map<String, Best> expected = Models.reference(name, Labels.class).best();
    try (PictureModel model = PictureModel.open(Models.prepare(name), "resnet", "vit")) {
      for (Map.Entry<String, Best> photo : expected.entrySet()) {
        float[] scores = model.run(List.of(Pictures.photo(photo.getKey()))).get(0);
        float score = scores[model.labels().indexOf(photo.getValue().text())];

        assertThat(IntStream.range(0, scores.length)).allMatch(label -> scores[label] <= score);
        assertThat((double) score).isCloseTo(photo.getValue().score(), within(0.1));
      }
    }
  }

  @Test
  void detrGivesTheSameBoxes() throws IOException {
    Map<String, List<Found>> expected = Models.reference(DETR, Detections.class).found();
    try (ObjectDetector detector = ObjectDetector.open(Models.prepare(DETR))) {
      for (Map.Entry<String, List<Found>> photo : expected.entrySet()) {
        List<Found> found = detector.detect(Pictures.photo(photo.getKey()), 480, 0.5);

        assertSureOnesAreAmong(photo.getValue(), found);
        assertSureOnesAreAmong(found, photo.getValue());
      }
    }
  }

  private static void assertSureOnesAreAmong(List<Found> these, List<Found> those) {
    assertThat(these)
        .filteredOn(one -> one.score() > 0.9)
        .isNotEmpty()
        .allSatisfy(
            one ->
                assertThat(those)
                    .anySatisfy(
                        other ->
                            assertThat(other)
                                .usingRecursiveComparison()
                                .ignoringFields("score")
                                .withEqualsForType((a, b) -> Math.abs(a - b) < 0.03, Double.class)
                                .isEqualTo(one)));
  }

  @Test
  void clipGivesTheSameVectorsForPicturesAndTexts(@TempDir Path cache) throws IOException {
    Clip expected = Models.reference("random/clip", Clip.class);
    PreparedModel prepared =
        Models.prepare("random/clip", Path.of("src/test/resources/reference"), cache);
    try (PictureModel pictures = PictureModel.encoder(prepared);
        TextEncoder texts = TextEncoder.open(prepared)) {
      float[] picture = Json.read(Json.tree(expected.picture()), float[].class);
      assertThat(dot(pictures.run(List.of(Pictures.pattern())).get(0), picture))
          .isGreaterThan(0.998);
      for (int i = 0; i < expected.texts().size(); i++) {
        assertThat(dot(texts.embed(expected.texts()).get(i), expected.vectors().get(i)))
            .isGreaterThan(0.998);
      }
    }
  }
}
