package dev.reprise.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.api.Api;
import dev.reprise.api.Call;
import dev.reprise.api.Reply;
import dev.reprise.api.Site;
import dev.reprise.aws.Stack;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.search.SearchIndex;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** The HTTP API behind a function URL, which has checked the caller's signature already. */
public final class ApiFunction extends JsonFunction {
  /** In Base64, with its headers, this is within the 6 MiB that Lambda allows a reply. */
  private static final int MAX_REPLY_BYTES = 4_500_000;

  private final Api api;

  private record OnStack(Engine engine, Uploads uploads, SearchIndex index) implements Site {}

  public ApiFunction() {
    this(Wiring.fromEnvironment());
  }

  ApiFunction(Wiring wiring) {
    Stack stack = wiring.stack();
    api =
        new Api(new OnStack(stack.engine(), stack.uploads(), stack.index()), wiring.log()::faulted);
  }

  @Override
  Object handle(JsonNode event, Context invocation) {

    Reply reply = api.answer(call(event));
    return response(
        reply.length() <= MAX_REPLY_BYTES
            ? reply
            : Reply.error(
                413,
                "the reply is more than a function may send. Ask for a part, or read the plain copy in the state bucket"));
  }

  private static Call call(JsonNode event) {
    Map<String, String> headers = new HashMap<>();
    event.path("headers").forEachEntry((name, value) -> headers.put(name, value.asText()));
    String body = event.path("body").asText("");
    return new Call(
        event.at("/requestContext/http/method").asText(),
        event.path("rawPath").asText(),
        event.path("rawQueryString").asText(),
        headers,
        new ByteArrayInputStream(
            event.path("isBase64Encoded").asBoolean()
                ? Base64.getDecoder().decode(body)
                : body.getBytes(UTF_8)));
  }

  private static Object response(Reply reply) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      reply.body().writeTo(body);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Map.of(
        "statusCode",
        reply.status(),
        "headers",
        reply.headers(),
        "isBase64Encoded",
        true,
        "body",
        body.toByteArray());
  }
}
