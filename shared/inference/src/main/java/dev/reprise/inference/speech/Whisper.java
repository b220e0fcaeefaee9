package dev.reprise.inference.speech;

import dev.reprise.core.Json;
import dev.reprise.core.error.RefusedException;
import dev.reprise.inference.runtime.PreparedModel;
import dev.reprise.inference.runtime.Session;
import dev.reprise.inference.runtime.Tokenizer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Speech to timed words. Threads may share one; each call computes on its own thread only. A clip's
 * result depends on nothing but the clip and the options.
 */
public final class Whisper implements AutoCloseable {
  private static final Set<String> LANGUAGES =
      Set.of(
          """
          af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha
          haw he hi hr ht hu hy id is it ja jw ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr
          ms mt my ne nl nn no oc pa pl ps pt ro ru sa sd si sk sl sn so sq sr su sv sw ta te tg
          th tk tl tr tt uk ur uz vi yi yo yue zh
          """
              .split("\\s+"));

  /**
   * How to transcribe.
   *
   * @param language a code for which {@link #isLanguage} holds, or null to find it for each clip
   * @param vocabulary names and jargon whose spelling the model should prefer; those beyond some
   *     200 tokens are ignored
   */
  public record Options(@Nullable String language, List<String> vocabulary) {
    public static final Options DEFAULT = new Options(null, List.of());
  }

  private final PreparedModel model;
  private final WhisperSettings settings;
  private final TokenTable table;
  private final Session encoder;
  private final Session decoder;
  private final Queue<Batch> idleBatches = new ConcurrentLinkedQueue<>();
  private final Map<List<String>, List<Integer>> contexts = new ConcurrentHashMap<>();

  private Whisper(PreparedModel model) {
    this.model = model;
    settings = Json.read(model.read(WhisperSettings.FILE), WhisperSettings.class);
    table = new TokenTable(model.read(TokenTable.FILE));
    List<Session> graphs = Session.openAll(model, EncoderGraph.NAME, DecoderGraph.NAME);
    encoder = graphs.get(0);
    decoder = graphs.get(1);
  }

  public static Whisper open(PreparedModel model) {
    model.requireArchitecture(WhisperArchitecture.MODEL_TYPE);
    return new Whisper(model);
  }

  /** Whether any Whisper model knows this code, such as {@code de}. Needs no model. */
  public static boolean isLanguage(String code) {
    return LANGUAGES.contains(code);
  }

  /**
   * Transcribes clips of 16 kHz mono sound, each of at most 30 seconds.
   *
   * @throws RefusedException if this model does not know the language asked for
   */
  public List<Transcription> transcribe(List<float[]> clips, Options options) {
    if (clips.stream().anyMatch(clip -> clip.length > WhisperSettings.SAMPLES)) {
      throw new IllegalArgumentException("a clip is longer than 30 seconds");
    }
    Prompt prompt = prompt(options);
    List<Window> windows = clips.stream().map(clip -> new Window(prompt, table, clip)).toList();
    Batch batch =
        Objects.requireNonNullElseGet(
            idleBatches.poll(), () -> new Batch(settings, encoder, decoder));
    try {
      Scheduler.run(windows, batch, prompt.maxTokens());
    } finally {
      idleBatches.add(batch);
    }
    return windows.stream().map(Window::transcription).toList();
  }

  private Prompt prompt(Options options) {
    String language = options.language();
    Set<String> known =
        settings.languages().isEmpty() ? Set.of("en") : settings.languages().keySet();
    if (language != null && !known.contains(language)) {
      throw new RefusedException(
          "this speech model does not know the language %s. Choose another model or language"
              .formatted(language));
    }
    List<Integer> context =
        options.vocabulary().isEmpty()
            ? List.of()
            : contexts.computeIfAbsent(List.copyOf(options.vocabulary()), this::tokenize);
    return new Prompt(settings, language, context);
  }

  private List<Integer> tokenize(List<String> vocabulary) {
    int limit = settings.maxTokens() / 2 - Prompt.MAX_MARKERS;
    try (Tokenizer tokenizer = Tokenizer.open(model, limit, /* withMarkers= */ false)) {
      return LongStream.of(tokenizer.encode(" " + String.join(", ", vocabulary) + "."))
          .filter(token -> token < settings.endOfText())
          .mapToObj(token -> (int) token)
          .toList();
    }
  }

  /** Call it only when no thread is transcribing. */
  @Override
  public void close() {
    idleBatches.clear();
    encoder.close();
    decoder.close();
  }
}
