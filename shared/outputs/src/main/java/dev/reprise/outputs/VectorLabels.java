package dev.reprise.outputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.plan.Window;
import dev.reprise.core.recipe.Settings;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Labels each passage by how near its stored vector is to prompts, which the same model generation
 * embeds. A new vocabulary therefore never opens the source.
 */
final class VectorLabels implements Kind {
  private static final int MAX_LABELS = 1000;
  private static final int MAX_PROMPT_BYTES = 400;
  private static final int DEFAULT_TOP_K = 3;

  /** Some 6 MB with the default model. */
  private static final int CACHED_PROMPTS = 4096;

  private final BiFunction<Model, String, float[]> embed;
  private final Map<Prompt, float[]> vectors =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  private record Prompt(String generation, String text) {}

  private record Label(String name, String prompt) {}

  /** A label's score is a cosine, not a probability. */
  record Scored(String label, double score) {}

  record Labels(List<Scored> labels) {}

  VectorLabels(BiFunction<Model, String, float[]> embed) {
    this.embed = embed;
  }

  @Override
  public String name() {
    return "vector_labels";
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
  public Set<String> inputKinds() {
    return Set.of(Passage.KIND);
  }

  @Override
  public Set<String> keys() {
    return Set.of("labels", "top_k", "min_score");
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    if (settings.texts("from").size() != 1) {
      throw settings.refusal(
          "from", "name one output, as vectors of two models cannot be compared");
    }
    return new Scorer(
        requireNonNull(model),
        labels(settings),
        settings.wholeNumber("top_k", DEFAULT_TOP_K, 1, MAX_LABELS),
        settings.number("min_score", 0, -1, 1));
  }

  /** A map from labels to prompts, or a list of labels that are their own prompts. */
  private static List<Label> labels(Settings settings) {
    List<Label> labels =
        settings.isMap("labels")
            ? settings.textMap("labels").entrySet().stream()
                .map(label -> new Label(label.getKey(), label.getValue()))
                .toList()
            : settings.texts("labels").stream().map(label -> new Label(label, label)).toList();
    if (labels.isEmpty() || labels.size() > MAX_LABELS) {
      throw settings.refusal(
          "labels", "give from 1 to 1000, as in \"cooking: someone explains a dish\"");
    }
    Set<String> seen = new HashSet<>();
    for (Label label : labels) {
      if (!seen.add(label.name().toLowerCase(Locale.ROOT))) {
        throw settings.refusal("labels", "\"" + label.name() + "\" is given twice. Keep one");
      }
      if (label.prompt().isEmpty() || label.prompt().getBytes(UTF_8).length > MAX_PROMPT_BYTES) {
        throw settings.refusal(
            "labels", "give \"" + label.name() + "\" a prompt of 1 to 400 bytes");
      }
    }
    return labels;
  }

  private synchronized float[] vector(Model model, String prompt) {
    float[] vector =
        vectors.computeIfAbsent(
            new Prompt(model.generation(), prompt), unused -> embed.apply(model, prompt));
    if (vectors.size() > CACHED_PROMPTS) {
      vectors.remove(vectors.keySet().iterator().next());
    }
    return vector;
  }

  private final class Scorer implements Producer {
    private final Model model;
    private final List<Label> labels;
    private final int topK;
    private final double minScore;

    Scorer(Model model, List<Label> labels, int topK, double minScore) {
      this.model = model;
      this.labels = labels;
      this.topK = topK;
      this.minScore = minScore;
    }

    @Override
    public Object identity() {
      return List.of(labels, topK, minScore);
    }

    @Override
    public int pageSize() {
      return 16;
    }

    @Override
    public Duration windowWork() {
      return Duration.ofMillis(1 + labels.size() / 100);
    }

    @Override
    public List<Span> split(Window window, List<Input> inputs) {
      return inputs.stream().map(Input::span).toList();
    }

    @Override
    public void prepare() {
      labels.forEach(label -> vector(model, label.prompt()));
    }

    @Override
    public List<Outcome> produce(List<Piece> pieces, Media media) {
      List<float[]> prompts = labels.stream().map(label -> vector(model, label.prompt())).toList();
      return Outcome.ofEach(
          pieces,
          piece ->
              rank(
                  Json.read(piece.inputs().get(piece.subIndex()).value(), Passage.class).floats(),
                  prompts));
    }

    /** The sort is stable, so ties keep the recipe's order. */
    private Labels rank(float[] passage, List<float[]> prompts) {
      return new Labels(
          IntStream.range(0, labels.size())
              .mapToObj(i -> new Scored(labels.get(i).name(), Cosine.of(passage, prompts.get(i))))
              .filter(scored -> scored.score() >= minScore)
              .sorted(Comparator.comparingDouble(Scored::score).reversed())
              .limit(topK)
              .toList());
    }
  }
}
