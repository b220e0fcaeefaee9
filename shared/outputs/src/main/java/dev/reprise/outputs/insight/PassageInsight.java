package dev.reprise.outputs.insight;

import static dev.reprise.outputs.Rounding.rounded;
import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.insight.Insight;
import dev.reprise.core.insight.Mentions;
import dev.reprise.core.insight.Sentiment;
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
import dev.reprise.core.text.TextKind;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.text.ClassifierArchitecture;
import dev.reprise.inference.text.TextClassifier;
import dev.reprise.outputs.Runners;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The insights that run a model on each passage: {@code sentiment} and {@code names}. */
final class PassageInsight implements Kind {
  private static final String SENTIMENT_MODEL =
      "distilbert/distilbert-base-uncased-finetuned-sst-2-english";
  private static final String NAMES_MODEL = "dslim/bert-base-NER";
  private static final Map<String, String> TYPES =
      Map.of("PER", Entities.PERSON, "ORG", "organisation", "LOC", "place", "MISC", "other");

  /** Makes a window's value. */
  private interface Judge {
    Object judge(TextClassifier model, List<Wording> passages);
  }

  private final Insight insight;
  private final String defaultModel;
  private final Runners<TextClassifier> runners;
  private final Judge judge;

  private PassageInsight(
      Insight insight, String defaultModel, Function<Model, TextClassifier> open, Judge judge) {
    this.insight = insight;
    this.defaultModel = defaultModel;
    runners = new Runners<>(open, TextClassifier::close);
    this.judge = judge;
  }

  static Kind sentiment(Function<Model, PreparedModel> prepare) {
    return new PassageInsight(
        Insight.SENTIMENT,
        SENTIMENT_MODEL,
        model -> {
          TextClassifier opened =
              TextClassifier.open(prepare.apply(model), ClassifierArchitecture.OF_TEXTS);
          if (opened.labels().stream().allMatch(label -> sign(label) == 0)) {
            opened.close();
            throw new RefusedException(
                model.name() + " has no label \"positive\" or \"negative\". Choose another model");
          }
          return opened;
        },
        (model, passages) ->
            Sentiment.of(passages.stream().map(passage -> scored(model, passage)).toList()));
  }

  static Kind names(Function<Model, PreparedModel> prepare) {
    return new PassageInsight(
        Insight.NAMES,
        NAMES_MODEL,
        model -> TextClassifier.open(prepare.apply(model), ClassifierArchitecture.OF_TOKENS),
        (model, passages) ->
            new Mentions(passages.stream().flatMap(passage -> mentions(model, passage)).toList()));
  }

  private static int sign(String label) {
    String lower = label.toLowerCase(Locale.ROOT);
    return lower.contains("positive") ? 1 : lower.contains("negative") ? -1 : 0;
  }

  private static Sentiment.Scored scored(TextClassifier model, Wording passage) {
    String text = Token.line(passage.tokens());
    float[] odds = model.classify(text);
    double score =
        IntStream.range(0, odds.length)
            .mapToDouble(i -> odds[i] * sign(model.labels().get(i)))
            .sum();
    return new Sentiment.Scored(passage.place(passage.tokens()), text, rounded(score));
  }

  private static Stream<Mentions.Mention> mentions(TextClassifier model, Wording passage) {
    List<Token> words = passage.tokens();
    String text = Token.line(words);
    int[] ends =
        IntStream.rangeClosed(1, words.size())
            .map(count -> Token.line(words.subList(0, count)).length())
            .toArray();
    return model.names(text).stream()
        .map(
            name -> {
              int first = (int) IntStream.of(ends).filter(end -> end <= name.start()).count();
              int last = (int) IntStream.of(ends).filter(end -> end < name.end()).count();
              return new Mentions.Mention(
                  passage.place(words.subList(first, last + 1)),
                  text.substring(name.start(), name.end()),
                  TYPES.getOrDefault(name.label(), name.label().toLowerCase(Locale.ROOT)),
                  rounded(name.score()));
            });
  }

  @Override
  public String name() {
    return insight.kind();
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
    return Set.of(Speech.KIND, TextKind.NAME);
  }

  @Override
  public String defaultModel() {
    return defaultModel;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model named) {
    Model model = requireNonNull(named);
    return new Producer() {
      @Override
      public Duration windowWork() {
        return Duration.ofMillis(150);
      }

      @Override
      public List<Span> split(Window window, List<Input> inputs) {
        return passages(inputs).isEmpty() ? List.of() : List.of(window.span());
      }

      @Override
      public void prepare() {
        runners.use(model, runner -> runner);
      }

      @Override
      public List<Outcome> produce(List<Piece> pieces, Media media) {
        return Outcome.ofEach(
            pieces,
            piece -> runners.use(model, runner -> judge.judge(runner, passages(piece.inputs()))));
      }
    };
  }

  private static List<Wording> passages(List<Input> inputs) {
    return inputs.stream()
        .flatMap(
            input ->
                Passage.cut(input).stream()
                    .map(words -> new Wording(words, input.kind().equals(TextKind.NAME))))
        .toList();
  }
}
