package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.document.Seen;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Producer;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.ocr.LineFinder;
import dev.reprise.inference.ocr.LineReader;
import dev.reprise.inference.vision.Found;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text that is shown, as timed lines. One model finds the lines, and another reads them. */
final class Ocr extends PictureKind {
  static final String DEFAULT_MODEL = "PaddlePaddle/PP-OCRv6_small_rec_onnx";

  private static final String FINDER = "finder";
  private static final String DEFAULT_FINDER = "PaddlePaddle/PP-OCRv6_small_det_onnx";

  private final Runners<LineFinder> finders;
  private final Runners<LineReader> readers;
  private final @Nullable Model finder;

  Ocr(Runners<LineFinder> finders, Runners<LineReader> readers, @Nullable Model finder) {
    super(Seen.Writing.KIND, DEFAULT_MODEL, FINDER, Sampling.EVERY, "size", "min_score");
    this.finders = finders;
    this.readers = readers;
    this.finder = finder;
  }

  @Override
  public Kind variant(Settings settings, ModelKeys models) {
    return new Ocr(finders, readers, models.named(FINDER, DEFAULT_FINDER));
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    Model finderModel = requireNonNull(finder);
    long everyNs = Sampling.every(settings, 2);
    int size = settings.wholeNumber("size", 1280, 320, 2560);
    double minScore = settings.number("min_score", 0.6, 0, 1);
    // One digit may be all that changes.
    Sampling sampling =
        new Sampling(everyNs, Frames.MOST * everyNs, size, size, /* leastChange= */ 0);
    List<Object> identity = List.of(finderModel.generation(), minScore);
    return new ShotProducer<List<Found>>(sampling, identity, Duration.ofSeconds(8)) {
      @Override
      List<List<Found>> look(List<Sampling.View> views) {
        return finders.use(
            finderModel,
            lines ->
                readers.use(
                    requireNonNull(model),
                    reader ->
                        views.stream()
                            .map(view -> read(view.picture(), lines, reader, minScore))
                            .toList()));
      }

      @Override
      Object value(List<Sampling.View> views, List<List<Found>> results) {
        TimedLines lines = new TimedLines();
        for (int i = 0; i < views.size(); i++) {
          lines.add(views.get(i).span(), results.get(i));
        }
        return lines.writing();
      }
    };
  }

  private static List<Found> read(
      Picture picture, LineFinder finder, LineReader reader, double minScore) {
    return finder.find(picture).stream()
        .map(strip -> reader.read(picture, strip))
        .filter(line -> !line.text().isEmpty() && line.score() >= minScore)
        .toList();
  }
}
