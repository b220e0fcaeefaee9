package dev.reprise.outputs;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Names;
import dev.reprise.core.document.Speech;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.Reasons;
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
import dev.reprise.inference.speech.Transcription;
import dev.reprise.inference.speech.Whisper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Speech to timed words, with Whisper. */
final class Transcribe implements Kind {
  static final String DEFAULT_MODEL = "openai/whisper-base";

  private static final long LONGEST_NS = 30 * Times.SECOND_NS;
  private static final int PAGE_WINDOWS = 8;
  private static final String CHANNELS = "channels";
  private static final int MOST_CHANNELS = 16;

  /** Whisper's own codes, where they are not the usual ones. */
  private static final Map<String, String> WHISPER_CODES =
      Map.of("nb", "no", "jv", "jw", "fil", "tl");

  private static final Map<String, Long> WINDOW_MS =
      Map.of("tiny", 400L, "base", 750L, "small", 2400L, "medium", 7500L, "large", 15_000L);

  private final Runners<Whisper> whispers;
  private final SharedBatches<Listener, float[], Transcription> batches;

  private record Listener(Model model, Whisper.Options options) {}

  Transcribe(Runners<Whisper> whispers) {
    this.whispers = whispers;
    batches =
        new SharedBatches<>(
            PAGE_WINDOWS,
            (listener, clips) ->
                whispers.use(
                    listener.model(), whisper -> whisper.transcribe(clips, listener.options())));
  }

  @Override
  public String name() {
    return Speech.KIND;
  }

  @Override
  public int version() {
    return 4;
  }

  @Override
  public Medium reads() {
    return Medium.AUDIO;
  }

  @Override
  public Set<String> keys() {
    return Set.of("language", "vocabulary", "replace", CHANNELS);
  }

  @Override
  public String defaultModel() {
    return DEFAULT_MODEL;
  }

  @Override
  public long longestNs() {
    return LONGEST_NS;
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model model) {
    List<String> vocabulary =
        settings.texts("vocabulary").stream().filter(term -> !term.isEmpty()).distinct().toList();
    return new Transcriber(
        whispers,
        batches,
        requireNonNull(model),
        new Whisper.Options(language(settings), vocabulary),
        new Spellings(settings.textMap("replace")),
        channels(settings));
  }

  private static List<String> channels(Settings settings) {
    List<String> names = settings.texts(CHANNELS);
    if (settings.has(CHANNELS)
        && (names.size() < 2
            || names.size() > MOST_CHANNELS
            || Set.copyOf(names).size() < names.size())) {
      throw settings.refusal(
          CHANNELS,
          "give from 2 to 16 different names, one for each channel, as in [Agent, Customer]");
    }
    try {
      return names.stream().map(name -> Names.checked(name, "a name")).toList();
    } catch (BadInputException e) {
      throw settings.refusal(CHANNELS, Reasons.of(e));
    }
  }

  /** Takes {@code de}, {@code de-DE} or {@code German}. */
  private static @Nullable String language(Settings settings) {
    String typed = settings.text("language").orElse("auto").toLowerCase(Locale.ROOT);
    if (typed.equals("auto")) {
      return null;
    }
    Stream<String> named =
        Stream.concat(Stream.of(Locale.getISOLanguages()), Stream.of("fil", "haw", "yue"))
            .filter(
                code ->
                    Locale.forLanguageTag(code)
                        .getDisplayLanguage(Locale.ENGLISH)
                        .equalsIgnoreCase(typed));
    return Stream.concat(Stream.of(typed.replaceFirst("[-_].*", "")), named)
        .map(code -> WHISPER_CODES.getOrDefault(code, code))
        .filter(Whisper::isLanguage)
        .findFirst()
        .orElseThrow(
            () ->
                settings.refusal(
                    "language",
                    "Whisper knows no \"" + typed + "\". Give a code such as en or de, or auto"));
  }

  private record Transcriber(
      Runners<Whisper> whispers,
      SharedBatches<Listener, float[], Transcription> batches,
      Model model,
      Whisper.Options options,
      Spellings spellings,
      List<String> channels)
      implements Producer {
    @Override
    public Object identity() {
      List<Object> mixed = Arrays.asList(options.language(), options.vocabulary());
      return channels.isEmpty() ? mixed : List.of(mixed, channels.size());
    }

    @Override
    public int pageSize() {
      return Math.max(1, PAGE_WINDOWS / clipsInWindow());
    }

    /** Measured for three sizes, and scaled by the number of weights for the others. */
    @Override
    public Duration windowWork() {
      return Duration.ofMillis(
          WINDOW_MS.entrySet().stream()
                  .filter(size -> model.name().contains(size.getKey()))
                  .mapToLong(Map.Entry::getValue)
                  .max()
                  .orElse(1000)
              * clipsInWindow());
    }

    private int clipsInWindow() {
      return Math.max(1, channels.size());
    }

    @Override
    public List<Span> split(Window window, List<Input> inputs) {
      return window.splitSpeech(LONGEST_NS);
    }

    @Override
    public void prepare() {
      whispers.use(model, whisper -> whisper);
    }

    @Override
    public List<Outcome> produce(List<Piece> pieces, Media media) {
      List<float[]> clips = new ArrayList<>();
      int each = clipsInWindow();
      for (Piece piece : pieces) {
        for (int channel = 0; channel < each; channel++) {
          clips.add(sound(piece.span(), channel, media));
        }
      }
      List<Transcription> heard = batches.run(new Listener(model, options), clips, media.turns());
      return IntStream.range(0, pieces.size())
          .<Outcome>mapToObj(
              i ->
                  new Outcome.Value(
                      speech(heard.subList(i * each, (i + 1) * each), pieces.get(i).span(), media)))
          .toList();
    }

    /** The window's language is that of the channel with the most phrases. */
    private Speech speech(List<Transcription> clips, Span span, Media media) {
      List<Speech.Phrase> phrases = new ArrayList<>();
      for (int channel = 0; channel < clips.size(); channel++) {
        phrases.addAll(mended(clips.get(channel), span, channel, media));
      }
      Transcription most =
          Collections.max(clips, Comparator.comparingInt(clip -> clip.phrases().size()));
      return new Speech(
              most.language(), clips.stream().allMatch(Transcription::noSpeech), List.of())
          .with(phrases);
    }

    private float[] sound(Span span, int channel, Media media) {
      return channels.isEmpty()
          ? media.samples(span)
          : media.channel(span, channel, channels.size());
    }

    private List<Speech.Phrase> mended(Transcription heard, Span span, int channel, Media media) {
      Integer named = channels.isEmpty() ? null : channel;
      Function<Span, float[]> sound = part -> sound(part, channel, media);
      // A few seconds are too short to tell the language by.
      Listener again =
          new Listener(model, new Whisper.Options(heard.language(), options.vocabulary()));
      Function<Span, List<Speech.Phrase>> hear =
          part ->
              phrases(
                  batches.run(again, List.of(sound.apply(part)), Optional.empty()).get(0),
                  part,
                  named);
      return new LastWords(span, sound, hear).mend(phrases(heard, span, named));
    }

    private static List<Speech.Phrase> phrases(
        Transcription heard, Span span, @Nullable Integer channel) {
      List<Speech.Phrase> phrases = new ArrayList<>();
      for (var phrase : heard.phrases()) {
        phrases.add(
            new Speech.Phrase(
                phrase.words().stream()
                    .map(
                        word ->
                            new Speech.Word(
                                word.text(),
                                Math.min(span.end(), span.start() + word.startNs()),
                                Math.min(span.end(), span.start() + word.endNs()),
                                Math.round(word.confidence() * 1000) / 1000.0))
                    .toList(),
                channel));
      }
      return phrases;
    }

    @Override
    public JsonNode present(JsonNode value) {
      if (spellings.isEmpty() && channels.isEmpty()) {
        return value;
      }
      Speech stored = Json.read(value, Speech.class);
      Speech named =
          new Speech(
              stored.language(),
              stored.noSpeech(),
              stored.phrases(),
              channels.isEmpty() ? null : channels);
      return Json.tree(spellings.isEmpty() ? named : spellings.mend(named));
    }

    @Override
    public @Nullable String remark(JsonNode value) {
      return value.path("no_speech").asBoolean() ? "no_speech" : null;
    }
  }
}
