package dev.reprise.inference;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.reprise.core.Digests;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** A hub on the loopback address with one model. Like the real one, it redirects for weights. */
final class FakeHub implements AutoCloseable {
  static final String MODEL = "toys/bert";

  enum Fault {
    NONE,
    ALTERED,
    CUT_OFF,
    TOO_LONG,
    STALL,
    SERVER_ERROR
  }

  final Set<String> tokensAtHub = ConcurrentHashMap.newKeySet();
  final Set<String> tokensAtStorage = ConcurrentHashMap.newKeySet();
  final AtomicInteger requests = new AtomicInteger();
  final AtomicInteger weightDownloads = new AtomicInteger();
  final CountDownLatch stalled = new CountDownLatch(1);
  volatile Fault fault = Fault.NONE;
  volatile Map<String, byte[]> files = ToyModel.files(1);

  private final HttpServer hub = start();
  private final HttpServer storage = start();

  FakeHub() throws IOException {
    hub.createContext("/", this::serveFile);
    storage.createContext("/", this::serveWeights);
  }

  private static HttpServer start() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
    return server;
  }

  String endpoint() {
    return address(hub);
  }

  private static String address(HttpServer server) {
    return "http://localhost:" + server.getAddress().getPort();
  }

  private void serveFile(HttpExchange exchange) throws IOException {
    requests.incrementAndGet();
    tokensAtHub.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
    String file =
        exchange.getRequestURI().getPath().replaceFirst("/" + MODEL + "/resolve/\\w+/", "");
    byte[] bytes = files.get(file);
    exchange.getResponseHeaders().set("X-Repo-Commit", "c0ffee0123".repeat(4));
    if (bytes == null) {
      send(exchange, 404, new byte[0]);
    } else if (file.endsWith(".safetensors")) {
      exchange.getResponseHeaders().set("X-Linked-ETag", '"' + Digests.of(bytes) + '"');
      exchange.getResponseHeaders().set("X-Linked-Size", Integer.toString(bytes.length));
      exchange.getResponseHeaders().set("Location", address(storage) + "/weights");
      send(exchange, 302, new byte[0]);
    } else {
      send(exchange, 200, bytes);
    }
  }

  private void serveWeights(HttpExchange exchange) throws IOException {
    tokensAtStorage.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
    byte[] bytes = files.get("model.safetensors").clone();
    boolean download = exchange.getRequestMethod().equals("GET");
    weightDownloads.addAndGet(download ? 1 : 0);
    switch (download ? fault : Fault.NONE) {
      case NONE -> send(exchange, 200, bytes);
      case ALTERED -> {
        bytes[bytes.length - 1] ^= 1;
        send(exchange, 200, bytes);
      }
      case CUT_OFF -> send(exchange, 200, Arrays.copyOf(bytes, bytes.length / 2));
      case TOO_LONG -> send(exchange, 200, Arrays.copyOf(bytes, bytes.length + 1));
      case SERVER_ERROR -> send(exchange, 503, new byte[0]);
      case STALL -> {
        exchange.sendResponseHeaders(200, bytes.length);
        exchange.getResponseBody().write(bytes, 0, bytes.length / 2);
        exchange.getResponseBody().flush();
        stalled.countDown();
      }
    }
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      boolean empty = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(status, empty ? -1 : body.length);
      if (!empty) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  @Override
  public void close() {
    hub.stop(0);
    storage.stop(0);
  }
}
