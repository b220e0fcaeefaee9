package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the API and the web page to this machine alone. */
public final class WebServer implements AutoCloseable {
  private static final Pattern OWN_HOST =
      Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);
  private static final Pattern PAGE_FILE = Pattern.compile("/[a-z]+\\.(html|css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html",
          "text/html; charset=utf-8",
          "css",
          "text/css",
          "js",
          "text/javascript",
          "svg",
          "image/svg+xml");
  private static final String PAGE_POLICY =
      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final Api api;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** Port 0 stands for any that is free. */
  public WebServer(Api api, int port) throws IOException {
    this.api = api;
    // Or each reply waits 40 ms between its headers and its body.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext("/", this::exchange);
    server.setExecutor(threads);
    server.start();
  }

  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  private void exchange(HttpExchange exchange) throws IOException {
    try (exchange) {
      Map<String, String> headers = new HashMap<>();
      exchange
          .getRequestHeaders()
          .forEach(
              (name, values) ->
                  headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
      URI target = exchange.getRequestURI();
      boolean head = exchange.getRequestMethod().equals("HEAD");
      Reply reply =
          answer(
              new Call(
                  head ? "GET" : exchange.getRequestMethod(),
                  target.getRawPath(),
                  utf8(requireNonNullElse(target.getRawQuery(), "")),
                  headers,
                  exchange.getRequestBody()));
      // A browser reads no reply until it has sent all, so a refused upload must be heard out.
      exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
      reply.headers().forEach(exchange.getResponseHeaders()::set);
      exchange.sendResponseHeaders(
          reply.status(), head || reply.length() == 0 ? -1 : reply.length());
      if (!head) {
        reply.body().writeTo(exchange.getResponseBody());
      }
    }
  }

  /** curl sends other scripts as they are, and the JDK takes each byte for a character. */
  private static String utf8(String sent) {
    return new String(sent.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
  }

  private Reply answer(Call call) {
    // Another site's name that was pointed at this machine would make its pages ours.
    if (!OWN_HOST.matcher(call.header("host")).matches()) {
      return Reply.error(403, "this server answers only to localhost. Open " + address());
    }
    Matcher file = PAGE_FILE.matcher(call.path().equals("/") ? "/index.html" : call.path());
    if (file.matches() && call.method().equals("GET")) {
      return Reply.resource("page" + file.group(), requireNonNull(TYPES.get(file.group(1))))
          .map(page -> page.with("Content-Security-Policy", PAGE_POLICY))
          .orElseGet(() -> api.answer(call));
    }
    return isFromAnotherSite(call)
        ? Reply.error(403, "requests from other sites are refused. Open " + address())
        : api.answer(call);
  }

  /** Browsers say where a request comes from. Programs say nothing, and are the user's own. */
  private static boolean isFromAnotherSite(Call call) {
    return !Set.of("", "http://" + call.header("host")).contains(call.header("origin"))
        || !Set.of("", "none", "same-origin").contains(call.header("sec-fetch-site"));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
