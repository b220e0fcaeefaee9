package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import dev.reprise.core.state.Document;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The ways in for a source. */
final class IntakeRoutes {
  private final Site site;
  private final PublicDownloads downloads;

  /** A job's id is its document's, so sending a source twice starts nothing new. */
  record Job(String id, String name) {}

  /** How to send a source's bytes. */
  record Ticket(String id, String name, String method, String url, Map<String, String> headers) {}

  /** Where a source is to go, once all is known to be in order. */
  private record Order(String upload, String source, Request request, boolean replace) {}

  IntakeRoutes(Site site, PublicDownloads downloads) {
    this.site = site;
    this.downloads = downloads;
  }

  List<Route> routes() {
    return List.of(
        Route.post("/v1/jobs", this::start),
        Route.post("/v1/uploads", this::offer),
        Route.put("/v1/uploads", this::receive, "name", "with", "only", "audio_track", "replace"));
  }

  private Reply start(Asked asked) {
    Fields job =
        asked.json("url", "text", "media", "name", "with", "only", "audio_track", "replace");
    if (Stream.of("url", "text", "media").filter(job::has).count() != 1) {
      throw new Refusal(400, "a job needs exactly one of url, text and media");
    }
    if (job.has("url")) {
      URI url = PublicDownloads.address(job.text("url"));
      Order order = order(job.has("name") ? job.text("name") : UploadNames.of(url), job);
      return downloads.read(url, bytes -> take(order, bytes));
    }
    boolean isText = job.has("text");
    String name =
        isText && !job.has("name") ? UploadNames.ofText(job.text("text")) : job.text("name");
    byte[] bytes = isText ? job.text("text").getBytes(UTF_8) : decoded(job.text("media"));
    return take(order(name, job), new ByteArrayInputStream(bytes));
  }

  /** The base64 program breaks its lines. */
  private static byte[] decoded(String base64) {
    try {
      return Base64.getDecoder().decode(base64.replaceAll("\\s", ""));
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "the field media is not Base64: " + Reasons.of(e));
    }
  }

  private Reply offer(Asked asked) {
    Fields upload = asked.json("name", "with", "only", "audio_track", "replace");
    Order order = order(upload.text("name"), upload);
    Uploads.Direct way =
        site.uploads()
            .direct(order.source(), order.request(), order.replace())
            .orElseGet(
                () -> new Uploads.Direct(ownAddress(order, asked.call().header("host")), Map.of()));
    return Reply.json(
        new Ticket(Document.idOf(order.source()), order.source(), "PUT", way.url(), way.headers()));
  }

  private static String ownAddress(Order order, String host) {
    return "http://%s/v1/uploads?name=%s&with=%s&only=%s&audio_track=%s&replace=%s"
        .formatted(
            host,
            encoded(order.upload()),
            encoded(String.join(",", order.request().with())),
            encoded(String.join(",", requireNonNullElse(order.request().only(), List.of()))),
            Objects.toString(order.request().audioTrack(), ""),
            order.replace());
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  private Reply receive(Asked asked) {
    Request request =
        Request.of(asked.parameters().all("with"), asked.parameters().all("only"))
            .onTrack(
                asked
                    .parameters()
                    .one("audio_track")
                    .map(given -> asked.parameters().number("audio_track", 1, 1, Integer.MAX_VALUE))
                    .orElse(null));
    return take(order(asked.required("name"), request, asked.flag("replace")), asked.call().body());
  }

  private Order order(String name, Fields fields) {
    return order(
        name,
        Request.of(fields.texts("with"), fields.texts("only"))
            .onTrack(fields.number("audio_track")),
        fields.flag("replace"));
  }

  private Order order(String name, Request request, boolean replace) {
    String upload = UploadNames.checked(name);
    String source = site.uploads().sourceName(upload);
    site.engine().targets().check(request);
    site.supply(request);
    return new Order(upload, source, request, replace);
  }

  private Reply take(Order order, InputStream bytes) {
    try {
      if (!site.uploads()
          .store(order.source(), new Arriving(bytes), order.request(), order.replace())) {
        throw new Refusal(
            409,
            "\"%s\" holds another file. Choose another name, or set replace"
                .formatted(order.upload()));
      }
    } catch (IOException e) {
      throw OutageException.ofDisk("store " + order.upload(), e);
    }
    site.forgive(Document.idOf(order.source()));
    site.engine().add(order.source(), order.request());
    return accepted(order.source());
  }

  static Reply accepted(String source) {
    String id = Document.idOf(source);
    return Reply.json(202, new Job(id, source)).with("Location", "/v1/documents/" + id);
  }
}
