package dev.reprise.outputs.insight;

import static java.util.Objects.requireNonNullElseGet;

import dev.reprise.core.Digests;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.insight.LanguageModel;
import dev.reprise.core.recipe.Settings;
import dev.reprise.inference.remote.Endpoint;
import dev.reprise.outputs.Endpoints;
import dev.reprise.outputs.OutsideModel;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The language models that insights name, and their latest replies. */
final class Scribes {
  private static final int KEPT_REPLIES = 512;
  private static final int DEFAULT_MAX_INPUT = 8000;
  private static final Set<String> KEYS =
      Set.of("endpoint", "region", "model", "revision", "timeout", "prompt", "max_input");

  /** Some models think aloud before they answer, and may be cut off while they do. */
  private static final Pattern THOUGHTS = Pattern.compile("(?s)^\\s*<think>.*?(</think>|$)");

  private final Endpoints endpoints;

  /**
   * A document's insights are committed together, and one takes several calls. These save paying
   * again for the calls that came before a throttle.
   */
  private final LinkedHashMap<String, String> replies = new LinkedHashMap<>();

  Scribes(Map<String, String> environment) {
    endpoints = new Endpoints(environment);
  }

  static Set<String> keysAnd(String... own) {
    return Stream.concat(KEYS.stream(), Stream.of(own)).collect(Collectors.toSet());
  }

  /** Null if the settings name no endpoint. */
  @Nullable Scribe named(Settings settings) {
    OutsideModel model = OutsideModel.of(settings).orElse(null);
    if (model == null) {
      if (KEYS.stream().anyMatch(settings::has)) {
        throw settings.refusal(
            "endpoint", "missing. Give bedrock, or an address like http://localhost:8080/v1");
      }
      return null;
    }
    return new Scribe(
        model,
        OutsideModel.timeout(settings),
        settings.text("prompt").orElse(""),
        settings.wholeNumber("max_input", DEFAULT_MAX_INPUT, 500, 400_000),
        "");
  }

  private synchronized @Nullable String recall(String key) {
    return replies.get(key);
  }

  private synchronized void remember(String key, String reply) {
    replies.put(key, reply);
    if (replies.size() > KEPT_REPLIES) {
      replies.remove(replies.keySet().iterator().next());
    }
  }

  static BadInputException malformed() {
    return new BadInputException(
        "the model's reply is not what was asked for. Retry, or choose a larger model");
  }

  /** One output's model. */
  final class Scribe implements LanguageModel {
    private final OutsideModel model;
    private final Duration timeout;
    private final String instructions;
    private final int maxInput;
    private final String forcedId;

    private Scribe(
        OutsideModel model, Duration timeout, String instructions, int maxInput, String forcedId) {
      this.model = model;
      this.timeout = timeout;
      this.instructions = instructions;
      this.maxInput = maxInput;
      this.forcedId = forcedId;
    }

    Scribe afresh(String outputId) {
      return new Scribe(model, timeout, instructions, maxInput, outputId);
    }

    Object identity() {
      return List.of(model, instructions, maxInput);
    }

    /** The task comes after the lines, where a small model heeds it best. */
    <T> T write(String lines, String task, Function<String, T> parse) {
      String prompt =
          "Here are lines from a document.\n\n%s\n\n%s %s"
              .formatted(lines, task, instructions)
              .strip();
      String key = Digests.id(model, forcedId, prompt);
      String reply = requireNonNullElseGet(recall(key), () -> reply(prompt));
      T value = parse.apply(reply);
      remember(key, reply);
      return value;
    }

    @Override
    public String name() {
      return model.name();
    }

    @Override
    public String generation() {
      return Digests.id(model);
    }

    @Override
    public int maxInput() {
      return maxInput;
    }

    @Override
    public String reply(String prompt) {
      Endpoint endpoint = endpoints.of(model, timeout);
      String reply = THOUGHTS.matcher(endpoint.ask(prompt)).replaceFirst("").strip();
      if (reply.codePoints().noneMatch(Character::isLetterOrDigit)) {
        throw malformed();
      }
      return reply;
    }
  }
}
