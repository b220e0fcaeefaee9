package dev.reprise.functions;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Events are read as trees: Lambda's typed events would load a second JSON library. */
public abstract class JsonFunction implements RequestStreamHandler {
  JsonFunction() {}

  abstract Object handle(JsonNode event, Context invocation);

  @Override
  public final void handleRequest(InputStream in, OutputStream out, Context invocation)
      throws IOException {
    out.write(Json.bytes(handle(Json.MAPPER.readTree(in), invocation)));
  }
}
