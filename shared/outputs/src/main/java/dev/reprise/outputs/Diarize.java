package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.recipe.Settings;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who spoke when. It links the stored {@link Voices} of all windows, and runs no model itself. */
record Diarize(Voices firstPass) implements Kind {
  static final String DEFAULT_SEGMENTER = "csukuangfj/sherpa-onnx-pyannote-segmentation-3-0";

  private static final String DEFAULT_MODEL = "csukuangfj/speaker-embedding-models";
  private static final String SEGMENTER = "segmenter";
  private static final String COUNT = "count";
  private static final int MOST_COUNT = 100;

  @Override
  public String name() {
    return Diarization.KIND;
  }

  @Override
  public Kind variant(Settings settings, ModelKeys models) {
    return new Diarize(
        new Voices(
            firstPass.segmenters(),
            firstPass.encoders(),
            models.named(SEGMENTER, DEFAULT_SEGMENTER)));
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Medium reads() {
    return Medium.OUTPUTS;
  }

  @Override
  public boolean readsWhole() {
    return true;
  }

  @Override
  public Set<String> keys() {
    return Set.of(SEGMENTER, COUNT);
  }

  @Override
  public String defaultModel() {
    return DEFAULT_MODEL;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    return new Linker(
        settings.has(COUNT) ? settings.wholeNumber(COUNT, 1, 1, MOST_COUNT) : 0,
        requireNonNull(model).generation());
  }

  private record Linker(int count, String generation) implements Producer {
    @Override
    public Object identity() {
      return count;
    }

    @Override
    public List<Outcome> produce(List<Piece> pieces, Media media) {
      return Outcome.ofEach(
          pieces,
          piece ->
              Linking.of(
                  piece.inputs().stream()
                      .map(input -> Json.read(input.value(), Stretch.Window.class))
                      .toList(),
                  count,
                  generation));
    }
  }
}
