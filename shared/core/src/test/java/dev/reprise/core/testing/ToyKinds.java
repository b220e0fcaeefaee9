package dev.reprise.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.Passage;
import dev.reprise.core.document.Speech;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Detector;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.output.Toolbox;
import dev.reprise.core.plan.Boundary;
import dev.reprise.core.plan.Window;
import dev.reprise.core.port.Models;
import dev.reprise.core.recipe.Recipe;
import dev.reprise.core.recipe.Settings;
import dev.reprise.core.text.TextKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cheap outputs, whose values tell which model generation made them from which bytes. */
public final class ToyKinds implements Models {
  public static final String RECIPE =
      """
      boundary: speech
      outputs:
        speech: {kind: transcribe, model: toy/ear}
        meaning: {kind: embed, from: speech, model: toy/mind}
      """;

  private static final Recipe DEFAULT = recipe(RECIPE);

  /** One piece given to a producer. */
  public record Ask(String kind, Model model, Span span, String about, List<Byte> seconds) {}

  public final ToyEyes eyes = new ToyEyes();
  public final Set<String> missing = new HashSet<>();
  public final List<Ask> asks = new ArrayList<>();
  public final Map<String, String> generations = new HashMap<>();

  public int earVersion = 1;
  public int looks;

  /** What {@code transcribe} hears in a window, in place of one word. */
  public @Nullable Function<Span, Speech> script;

  /** What {@code diarize} finds. */
  public Diarization diarization = Diarization.NONE;

  /** Runs for each piece. It may throw, as a model may. */
  public Consumer<Ask> onAsk = ask -> {};

  public static Recipe recipe(String yaml) {
    return Recipe.parse(yaml.getBytes(UTF_8), false);
  }

  /** What {@code transcribe} hears in some samples. */
  public static String word(Model model, float[] samples) {
    return model.generation() + "/" + Integer.toHexString(Arrays.hashCode(samples));
  }

  public Toolbox toolbox() {
    return new Toolbox(
        List.of(new Ear(), new Mind(), new Gist(), new Linker(), eyes.kind()),
        Stream.concat(Stream.of(new Pauses()), eyes.detectors().stream()).toList(),
        DEFAULT,
        Map.of(
            "second",
            Json.tree(Map.of("kind", "transcribe", "model", "toy/other-ear", "required", false))),
        this);
  }

  @Override
  public String generation(String name) {
    looks++;
    if (!name.startsWith("toy/") || missing.contains(name)) {
      throw new RefusedException("there is no model " + name);
    }
    return generations.getOrDefault(name, name.substring(4) + "1");
  }

  @Override
  public boolean has(String name, String generation) {
    return generation.startsWith(name.substring(4));
  }

  public long asked(String kind) {
    return asks.stream().filter(ask -> ask.kind().equals(kind)).count();
  }

  private void ask(String kind, Model model, Piece piece, String about, float... samples) {
    Ask ask =
        new Ask(
            kind,
            model,
            piece.span(),
            about,
            IntStream.range(0, samples.length).mapToObj(i -> (byte) samples[i]).toList());
    asks.add(ask);
    onAsk.accept(ask);
  }

  private final class Ear implements Kind {
    @Override
    public String name() {
      return Speech.KIND;
    }

    @Override
    public int version() {
      return earVersion;
    }

    @Override
    public Medium reads() {
      return Medium.AUDIO;
    }

    @Override
    public Set<String> keys() {
      return Set.of("shout");
    }

    @Override
    public String defaultModel() {
      return "toy/ear";
    }

    @Override
    public long longestNs() {
      return 30 * Times.SECOND_NS;
    }

    @Override
    public Producer producer(Settings settings, @Nullable Model model) {
      boolean shouts = settings.flag("shout", false);
      return new Producer() {
        @Override
        public int pageSize() {
          return 2;
        }

        @Override
        public Duration windowWork() {
          return Duration.ofSeconds(1);
        }

        @Override
        public List<Span> split(Window window, List<Input> inputs) {
          return window.splitSpeech(longestNs());
        }

        @Override
        public List<Outcome> produce(List<Piece> pieces, Media media) {
          return Outcome.ofEach(
              pieces,
              piece -> {
                float[] samples = media.samples(piece.span());
                String word = word(model, samples);
                ask(name(), model, piece, word, samples);
                if (script != null) {
                  return script.apply(piece.span());
                }
                Speech.Word said =
                    new Speech.Word(" " + word + ".", piece.span().start(), piece.span().end(), 1);
                return new Speech("en", false, List.of(new Speech.Phrase(List.of(said))));
              });
        }

        @Override
        public JsonNode present(JsonNode value) {
          return shouts ? Json.read(value.toString().replace(".\"", "!\""), JsonNode.class) : value;
        }
      };
    }
  }

  private final class Mind implements Kind {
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
      return Set.of(Speech.KIND, TextKind.NAME, Passage.KIND);
    }

    @Override
    public String defaultModel() {
      return "toy/mind";
    }

    @Override
    public Producer producer(Settings settings, @Nullable Model model) {
      return (pieces, media) ->
          Outcome.ofEach(
              pieces,
              piece -> {
                String text =
                    piece.inputs().stream()
                        .flatMap(input -> input.value().findValuesAsText("text").stream())
                        .collect(Collectors.joining());
                ask(name(), model, piece, text);
                return new Passage(model.generation() + ":" + text, List.of(), "");
              });
    }
  }

  private static final class Pauses implements Detector {
    @Override
    public String name() {
      return "silence";
    }

    @Override
    public int version() {
      return 1;
    }

    @Override
    public Medium reads() {
      return Medium.AUDIO;
    }

    @Override
    public List<Boundary> detect(Span slice, Media media) {
      float[] samples = media.samples(slice);
      return IntStream.range(0, samples.length)
          .filter(second -> samples[second] == ToyMedia.PAUSE)
          .mapToObj(second -> new Boundary(slice.start() + second * Times.SECOND_NS, 1))
          .toList();
    }
  }

  /** Counts the values that it reads in the whole document. */
  private final class Gist implements Kind {
    @Override
    public String name() {
      return "gist";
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
    public Set<String> inputKinds() {
      return Set.of(Speech.KIND, Passage.KIND, name());
    }

    @Override
    public Producer producer(Settings settings, @Nullable Model model) {
      return (pieces, media) ->
          Outcome.ofEach(
              pieces,
              piece -> {
                ask(name(), model, piece, piece.reads());
                return Map.of("read", piece.inputs().size());
              });
    }
  }

  private final class Linker implements Kind {
    @Override
    public String name() {
      return Diarization.KIND;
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
    public Kind firstPass() {
      return new Voices();
    }

    @Override
    public String defaultModel() {
      return "toy/voice";
    }

    @Override
    public Producer producer(Settings settings, @Nullable Model model) {
      return (pieces, media) -> Outcome.ofEach(pieces, piece -> diarization);
    }
  }

  private static final class Voices implements Kind {
    @Override
    public String name() {
      return "voices";
    }

    @Override
    public int version() {
      return 1;
    }

    @Override
    public Medium reads() {
      return Medium.AUDIO;
    }

    @Override
    public Producer producer(Settings settings, @Nullable Model model) {
      return (pieces, media) -> Outcome.ofEach(pieces, Piece::span);
    }
  }
}
