package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.core.Nearest;
import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.search.Parameters;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A request that has found its route. Whatever is read of it here is checked. */
final class Asked {
  /** What a Lambda function can be sent, so that both servers take the same. */
  static final int MAX_BODY_BYTES = 6_000_000;

  private enum Flag {
    FALSE,
    TRUE
  }

  private final Call call;
  private final Map<String, String> variables;
  private final List<Map.Entry<String, String>> pairs;
  private final Parameters parameters;

  Asked(Call call, Route route, Map<String, String> variables) {
    this.call = call;
    this.variables = variables;
    pairs =
        Stream.of(call.query().split("&", -1))
            .filter(pair -> !pair.isEmpty())
            .map(pair -> pair.split("=", 2))
            .map(
                halves ->
                    Map.entry(decoded(halves[0]), halves.length == 1 ? "true" : decoded(halves[1])))
            .toList();
    parameters = new Parameters(pairs);
    if (!route.parameters().contains(Route.FILTERS)) {
      parameters.names().forEach(name -> refuseUnknown("parameter", name, route.parameters()));
    }
  }

  static void refuseUnknown(String what, String name, Set<String> known) {
    if (!known.contains(name)) {
      throw new Refusal(
          400,
          "there is no %s \"%s\". %s"
              .formatted(what, name, known.isEmpty() ? "Leave it out" : Nearest.hint(name, known)));
    }
  }

  private static String decoded(String sent) {
    try {
      return URLDecoder.decode(sent, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "the address has a stray percent sign. Write it as %25");
    }
  }

  Call call() {
    return call;
  }

  String variable(String name) {
    return decoded(requireNonNull(variables.get(name)));
  }

  Parameters parameters() {
    return parameters;
  }

  /** The parameters as they were given. */
  List<Map.Entry<String, String>> pairs() {
    return pairs;
  }

  /** The same, but for one. */
  List<Map.Entry<String, String>> besides(String name) {
    return pairs.stream().filter(pair -> !pair.getKey().equalsIgnoreCase(name)).toList();
  }

  /** A parameter whose spaces count, or nothing. */
  String exact(String name) {
    return parameters.one(name).map(stripped -> parameters.all(name).get(0)).orElse("");
  }

  String required(String name) {
    return parameters
        .one(name)
        .orElseThrow(() -> new Refusal(400, "the parameter " + name + " is missing. Give it"));
  }

  boolean flag(String name) {
    return parameters.choice(name, Flag.FALSE) == Flag.TRUE;
  }

  /** From the parameters {@code from} and {@code to}. */
  Span span() {
    return Times.typedSpan(parameters.one("from").orElse(null), parameters.one("to").orElse(null));
  }

  byte[] bytes() {
    try {
      byte[] bytes = call.body().readNBytes(MAX_BODY_BYTES + 1);
      if (bytes.length > MAX_BODY_BYTES) {
        throw new Refusal(
            413, "the body is larger than 6 MB. Send a large source through /v1/uploads");
      }
      return bytes;
    } catch (IOException e) {
      throw new Refusal(400, "the body was cut short. Send it again");
    }
  }

  /** A body of JSON that has no fields but these. */
  Fields json(String... fields) {
    return Fields.parse(bytes(), Set.of(fields));
  }
}
