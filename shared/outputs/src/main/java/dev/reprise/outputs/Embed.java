package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import dev.reprise.core.Span;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.Seen;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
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
import dev.reprise.inference.text.TextEncoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A vector for each passage that was said, written or seen. The passages are its sub-windows. */
final class Embed implements Kind {
  static final String DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2";

  static final String INPUT = "input";
  private static final String DIMENSIONS = "dimensions";

  private static final Pattern PICTURE_MODEL = Pattern.compile("(?i).*(dinov2|clip).*");
  private static final int PAGE_WINDOWS = 8;

  private final Runners<TextEncoder> encoders;
  private final EmbedPictures pictures;
  private final Map<Model, Integer> widths = new ConcurrentHashMap<>();

  private final Function<Model, PreparedModel> prepare;

  Embed(
      Runners<TextEncoder> encoders,
      EmbedPictures pictures,
      Function<Model, PreparedModel> prepare) {
    this.prepare = prepare;
    this.encoders = encoders;
    this.pictures = pictures;
  }

  @Override
  public Kind variant(Settings settings, ModelKeys models) {
    boolean likelyPictures =
        !settings.has("from") && PICTURE_MODEL.matcher(settings.text("model").orElse("")).matches();
    String input = settings.text(INPUT).orElse(likelyPictures ? "picture" : "text");
    return switch (input.toLowerCase(Locale.ROOT)) {
      case "text" -> this;
      case "picture" -> pictures;
      default -> throw settings.refusal(INPUT, "expected text or picture");
    };
  }

  @Override
  public Set<String> keys() {
    return Set.of(INPUT, DIMENSIONS);
  }

  @Override
  public String name() {
    return Passage.KIND;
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
    Set<String> kinds = new HashSet<>(Seen.KINDS.keySet());
    kinds.addAll(List.of(Speech.KIND, TextKind.NAME));
    return kinds;
  }

  @Override
  public String defaultModel() {
    return DEFAULT_MODEL;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    if (settings.has(DIMENSIONS)) {
      checkDimensions(settings, requireNonNull(model));
    }
    return new Embedder(encoders, requireNonNull(model));
  }

  /** For a user whose own vector store has a fixed width. */
  private void checkDimensions(Settings settings, Model model) {
    int wanted = settings.wholeNumber(DIMENSIONS, 0, 1, Integer.MAX_VALUE);
    int given =
        model.isUnavailable()
            ? wanted
            : widths.computeIfAbsent(
                model, unused -> TextEncoder.Settings.of(prepare.apply(model)).dimensions());
    if (given != wanted) {
      throw settings.refusal(
          DIMENSIONS, "%s gives %s. Change this, or the model".formatted(model.name(), given));
    }
  }

  private record Embedder(Runners<TextEncoder> encoders, Model model) implements Producer {
    @Override
    public int pageSize() {
      return PAGE_WINDOWS;
    }

    @Override
    public List<Span> split(Window window, List<Input> inputs) {
      return passages(inputs).stream().map(Token::extent).toList();
    }

    @Override
    public void prepare() {
      encoders.use(model, encoder -> encoder);
    }

    @Override
    public List<Outcome> produce(List<Piece> pieces, Media media) {
      Map<@Nullable String, List<List<Token>>> cut = new HashMap<>();
      return Outcome.ofEach(
          pieces,
          piece -> {
            List<Token> words =
                cut.computeIfAbsent(piece.reads(), unused -> passages(piece.inputs()))
                    .get(piece.subIndex());
            return Passage.of(
                words,
                encoders.use(model, encoder -> encoder.embed(List.of(Token.line(words))).get(0)));
          });
    }

    private static List<List<Token>> passages(List<Input> inputs) {
      return inputs.stream().flatMap(input -> Passage.cut(input).stream()).toList();
    }
  }
}
