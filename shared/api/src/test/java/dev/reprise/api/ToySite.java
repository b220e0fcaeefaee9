package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.core.Json;
import dev.reprise.core.document.Aspect;
import dev.reprise.core.engine.Engine;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.search.Hit;
import dev.reprise.core.search.Results;
import dev.reprise.core.search.SearchIndex;
import dev.reprise.core.search.SearchQuery;
import dev.reprise.core.testing.World;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The API on the real engine in memory. Each reply is checked against the description. */
final class ToySite implements Site, Uploads, SearchIndex {
  final List<String> indexing = new ArrayList<>();
  final World world = new World();
  final Map<String, byte[]> stored = new HashMap<>();
  final List<SearchQuery> queries = new ArrayList<>();
  final List<RuntimeException> faults = new ArrayList<>();
  final Api api;

  @SuppressWarnings("ArrayRecordComponent")
  record Answer(int status, Map<String, String> headers, byte[] body) {
    JsonNode json() {
      return Json.read(body, JsonNode.class);
    }

    String text() {
      return new String(body, UTF_8);
    }

    Answer is(int wanted) {
      assertThat(status).as(text()).isEqualTo(wanted);
      return this;
    }

    void isRefused(int wanted, String reason) {
      assertThat(is(wanted).json().get("error").asText()).contains(reason);
    }
  }

  ToySite() {
    this(
        new PublicDownloads(
            new PublicAddresses(
                host -> {
                  throw new UnknownHostException(host);
                }),
            org.apache.hc.core5.ssl.SSLContexts::createDefault));
  }

  ToySite(PublicDownloads downloads) {
    api = new Api(this, downloads, faults::add);
  }

  Answer get(String target) {
    return call("GET", target, Map.of(), new byte[0]);
  }

  Answer post(String target, String body) {
    return call("POST", target, Map.of(), body.getBytes(UTF_8));
  }

  /** Uploads a file, and gives the path of its finished document. */
  String publish(String name, byte[] bytes) {
    String path =
        call("PUT", "/v1/uploads?name=" + java.net.URLEncoder.encode(name, UTF_8), Map.of(), bytes)
            .is(202)
            .headers()
            .get("Location");
    world.drain();
    return path;
  }

  Answer call(String method, String target, Map<String, String> headers, byte[] body) {
    String[] halves = (target + (target.contains("?") ? "" : "?")).split("\\?", 2);
    Reply reply =
        api.answer(new Call(method, halves[0], halves[1], headers, new ByteArrayInputStream(body)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThatCode(() -> reply.body().writeTo(out)).doesNotThrowAnyException();
    assertThat((long) out.size()).isEqualTo(reply.length());
    api.routes().stream()
        .filter(route -> route.method().equals(method) && route.match(halves[0]).isPresent())
        .forEach(
            route ->
                Description.check(
                    route, reply.status(), reply.headers().get("Content-Type"), out.toByteArray()));
    return new Answer(reply.status(), reply.headers(), out.toByteArray());
  }

  @Override
  public Engine engine() {
    return world.engine;
  }

  @Override
  public Uploads uploads() {
    return this;
  }

  @Override
  public SearchIndex index() {
    return this;
  }

  @Override
  public void follow(Change change) {
    indexing.add(change.visible() == null ? "remove" : "replace");
  }

  @Override
  public void expunge() {
    indexing.add("expunge");
  }

  @Override
  public void rebuild() {}

  @Override
  public void tidy() {}

  @Override
  public boolean verify() {
    return true;
  }

  @Override
  public Results find(SearchQuery query) {
    queries.add(query);
    return new Results(
        List.of(
            new Hit(
                "id",
                "name",
                1,
                2,
                null,
                null,
                "some words",
                List.of(new Hit.Range(0, 4)),
                0.5,
                Aspect.SPEECH,
                1L,
                null)),
        false,
        List.of());
  }

  @Override
  public String sourceName(String upload) {
    return FOLDER + upload;
  }

  @Override
  public boolean store(String source, InputStream bytes, Request request, boolean replace)
      throws IOException {
    byte[] given = bytes.readAllBytes();
    if (stored.containsKey(source) && !replace) {
      return Arrays.equals(stored.get(source), given);
    }
    stored.put(source, given);
    world.files.put(source, given);
    return true;
  }
}
