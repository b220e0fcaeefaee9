package dev.reprise.outputs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Seen;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.RefusedException;
import dev.reprise.core.output.Frames;
import dev.reprise.core.output.Input;
import dev.reprise.core.output.Media;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Outcome;
import dev.reprise.core.output.Picture;
import dev.reprise.core.output.Piece;
import dev.reprise.core.output.Producer;
import dev.reprise.core.plan.Window;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.remote.Endpoint;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An outside vision model's account of the middle frame of each shot. */
final class Describe extends PictureKind {
  private static final long LONGEST_NS = 30 * Times.SECOND_NS;
  private static final int MAX_TEXT_CHARS = 1000;
  private static final int MAX_ITEMS = 30;
  private static final String PROMPT =
      """
      Describe this picture. Answer with one JSON object and nothing else. It has "scene", one or \
      two sentences, and "people", "actions" and "objects", each a list of short phrases that may \
      be empty. Mention only what is visible.""";

  private final Endpoints endpoints;

  Describe(Map<String, String> environment) {
    super(
        Seen.Description.KIND,
        null,
        "endpoint",
        "region",
        "model",
        "revision",
        "timeout",
        "prompt");
    endpoints = new Endpoints(environment);
  }

  @Override
  public Producer producer(Settings settings, @Nullable Model unused) {
    String prompt = (PROMPT + " " + settings.text("prompt").orElse("")).strip();
    return new Describer(
        OutsideModel.of(settings).orElse(null), OutsideModel.timeout(settings), prompt);
  }

  private final class Describer implements Producer {
    private final @Nullable OutsideModel model;
    private final Duration timeout;
    private final String prompt;

    Describer(@Nullable OutsideModel model, Duration timeout, String prompt) {
      this.timeout = timeout;
      this.model = model;
      this.prompt = prompt;
    }

    @Override
    public Object identity() {
      return Arrays.asList(model, prompt);
    }

    @Override
    public Duration windowWork() {
      return Duration.ofSeconds(15);
    }

    @Override
    public List<Span> split(Window window, List<Input> inputs) {
      return window.shots(LONGEST_NS);
    }

    @Override
    public Frames frames(Span piece) {
      return model == null ? Frames.NONE : Frames.middle(piece, Sampling.FRAME_SIDE);
    }

    @Override
    public void prepare() {
      endpoint();
    }

    @Override
    public List<Outcome> produce(List<Piece> pieces, Media media) {
      return Outcome.ofEach(
          pieces,
          piece -> {
            Picture frame = media.pictures(frames(piece.span())).get(0);
            return parse(endpoint().ask(prompt, media.jpeg(frame)));
          });
    }

    private Endpoint endpoint() {
      if (model == null) {
        throw new RefusedException(
            "describe has no endpoint. Name one in a recipe, as in \"describe: {kind: describe,"
                + " endpoint: http://localhost:8080/v1, model: NAME}\"");
      }
      return endpoints.of(model, timeout);
    }
  }

  /** Models often put a code fence or a remark around the object that they were asked for. */
  static Seen.Description parse(String reply) {
    JsonNode answer;
    try {
      answer = Json.MAPPER.readTree(reply.substring(Math.max(0, reply.indexOf('{'))));
    } catch (JsonProcessingException e) {
      throw malformed();
    }
    if (!answer.path("scene").isTextual() || text(answer.path("scene")).isEmpty()) {
      throw malformed();
    }
    return new Seen.Description(
        text(answer.path("scene")),
        items(answer.path("people")),
        items(answer.path("actions")),
        items(answer.path("objects")));
  }

  private static List<String> items(JsonNode list) {
    return (list.isArray() ? list.valueStream() : Stream.of(list))
        .filter(JsonNode::isTextual)
        .map(Describe::text)
        .filter(item -> !item.isEmpty())
        .limit(MAX_ITEMS)
        .toList();
  }

  private static String text(JsonNode value) {
    StringBuilder text = new StringBuilder();
    value.asText().codePoints().limit(MAX_TEXT_CHARS).forEach(text::appendCodePoint);
    return text.toString().replaceAll("[\\s\\p{Cc}]+", " ").strip();
  }

  private static BadInputException malformed() {
    return new BadInputException(
        "the model's reply is not the JSON that was asked for. Retry, or choose a larger model");
  }
}
