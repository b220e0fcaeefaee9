package dev.reprise.outputs;

import static dev.reprise.outputs.Rounding.rounded;
import static java.util.Objects.requireNonNull;

import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Seen.Detection;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Producer;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.vision.Found;
import dev.reprise.inference.vision.ObjectDetector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objects in each shot, with their boxes, and a count of people. */
final class Detect extends PictureKind {
  static final String DEFAULT_MODEL = "facebook/detr-resnet-50";

  /** DETR's own size. It finds smaller objects and fewer false ones. */
  private static final int STILL_SIZE = 800;

  /** About a third of the work, which a video's many frames need. */
  private static final int VIDEO_SIZE = 480;

  private final Runners<ObjectDetector> detectors;

  Detect(Runners<ObjectDetector> detectors) {
    super(Seen.Detections.KIND, DEFAULT_MODEL, Sampling.EVERY, "size", "min_score");
    this.detectors = detectors;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    int size = settings.wholeNumber("size", VIDEO_SIZE, 224, 1024);
    int stillSize = settings.has("size") ? size : STILL_SIZE;
    double minScore = settings.number("min_score", 0.7, 0, 1);
    Sampling sampling =
        Sampling.ofScenes(
            settings,
            Sampling.FRAME_SIDE * size / VIDEO_SIZE,
            Sampling.STILL_SIDE * stillSize / STILL_SIZE);
    return new ShotProducer<List<Found>>(
        sampling, List.of(size, stillSize, minScore), Duration.ofSeconds(2)) {
      @Override
      List<List<Found>> look(List<Sampling.View> views) {
        return detectors.use(
            requireNonNull(model),
            detector ->
                views.stream()
                    .map(
                        view ->
                            detector.detect(
                                view.picture(),
                                Sampling.isStill(view.span()) ? stillSize : size,
                                minScore))
                    .toList());
      }

      @Override
      Object value(List<Sampling.View> views, List<List<Found>> results) {
        List<Detection> objects = new ArrayList<>();
        long people = 0;
        for (int i = 0; i < views.size(); i++) {
          long frameNs = views.get(i).frameNs();
          for (Found found : results.get(i)) {
            objects.add(
                new Detection(found.text(), rounded(found.score()), corners(found.box()), frameNs));
          }
          people = Math.max(people, results.get(i).stream().filter(Detect::isPerson).count());
        }
        return new Seen.Detections(objects, (int) people);
      }
    };
  }

  private static boolean isPerson(Found found) {
    return found.text().equalsIgnoreCase("person");
  }
}
