package dev.reprise.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.reprise.core.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** A language model on the loopback interface, which speaks OpenAI's protocol and Bedrock's. */
public final class ChatServer implements AutoCloseable {
  public final List<String> prompts = new CopyOnWriteArrayList<>();
  public volatile UnaryOperator<String> model = ChatServer::obey;

  /** The HTTP status of each call, counted from 1. Zero never answers. */
  public volatile IntFunction<Integer> status = call -> 200;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public ChatServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  /** The keys of an output that name it. */
  public String keys() {
    return "endpoint: \"http://127.0.0.1:" + server.getAddress().getPort() + "/v1\", model: scribe";
  }

  public static String obey(String prompt) {
    return prompt.contains("Summarise")
        ? "Three talks."
        : prompt.contains("title") ? "Title: \"A talk\"" : "Something happens [2]";
  }

  private void answer(HttpExchange exchange) throws IOException {
    JsonNode content =
        Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class)
            .at("/messages/0/content");
    String prompt = content.isTextual() ? content.asText() : content.at("/0/text").asText();
    prompts.add(prompt);
    int code = status.apply(prompts.size());
    try (exchange) {
      if (code == 0) {
        closed.await();
        return;
      }
      String reply = Json.text(model.apply(prompt));
      exchange.sendResponseHeaders(code, 0);
      exchange
          .getResponseBody()
          .write(
              """
          {"choices": [{"message": {"content": %1$s}}],
           "output": {"message": {"content": [{"text": %1$s}]}}}"""
                  .formatted(reply)
                  .getBytes(UTF_8));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed.countDown();
    server.stop(0);
    threads.shutdown();
  }
}
