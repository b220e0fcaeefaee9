package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.core.Json;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.testing.ToyMedia;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiTest {
  private static final byte[] RECORDING = ToyMedia.recording(3, 1);

  private final ToySite site = new ToySite();

  @Test
  void theDescriptionHasJustTheRoutesAndTheirParameters() {
    assertThat(site.api.routes().stream().map(route -> route.method() + " " + route.path()))
        .containsExactlyInAnyOrderElementsOf(
            Description.TREE
                .get("paths")
                .propertyStream()
                .flatMap(
                    path ->
                        path.getValue()
                            .propertyStream()
                            .filter(each -> each.getValue().has("responses"))
                            .map(
                                each ->
                                    each.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList());
    for (Route route : site.api.routes()) {
      assertThat(
              Description.operation(route)
                  .path("parameters")
                  .valueStream()
                  .map(Description::followed)
                  .filter(parameter -> parameter.get("in").asText().equals("query"))
                  .map(parameter -> parameter.get("name").asText()))
          .containsExactlyInAnyOrderElementsOf(
              route.parameters().stream().filter(name -> !name.equals(Route.FILTERS)).toList());
    }
    assertThat(site.get("/v1/openapi.yaml").text()).startsWith("openapi: 3.1");
  }

  @Test
  void aJobIsAcceptedWatchedAndExported() {
    String body =
        Json.text(
            Map.of(
                "name",
                "talks/a \"b\"\u00e9.wav",
                "media",
                Base64.getMimeEncoder().encodeToString(RECORDING)));
    String path = "/v1/documents/" + site.post("/v1/jobs", body).is(202).json().get("id").asText();

    assertThat(site.get(path).json().get("state").asText()).isEqualTo("queued");
    site.get(path + "/export").isRefused(409, "nothing published");
    List<JsonNode> lanes = new ArrayList<>();
    site.world.atAsk(3, () -> site.get(path).json().at("/stages/2/lanes").forEach(lanes::add));
    site.world.drain();

    assertThat(lanes.stream().mapToInt(lane -> lane.get("total").asInt()).sum()).isEqualTo(3);
    assertThat(site.get(path).json().get("state").asText()).isEqualTo("completed");
    ToySite.Answer subtitles = site.get(path + "/export?format=VTT&from=0:30").is(200);
    assertThat(subtitles.text()).startsWith("WEBVTT").doesNotContain("00:00:00.");
    assertThat(subtitles.headers())
        .containsEntry("Content-Disposition", "attachment; filename*=UTF-8''a%20%22b%22%C3%A9.vtt");
    assertThat(site.get(path + "/insights").is(200).json()).hasSize(12);
    assertThat(site.get(path + "/insights/summary").json().get("absent").asText())
        .contains("not asked for");
    assertThat(site.get(path + "/speakers").is(200).json().get("speakers")).isEmpty();
  }

  @Test
  void aTextNeedsNoNameAndTheSameOneIsTheSameJob() {
    JsonNode first = site.post("/v1/jobs", "\uFEFF{\"text\": \"Some words.\"}").is(202).json();

    assertThat(site.post("/v1/jobs", "{\"text\": \"Some words.\"}").json()).isEqualTo(first);
    assertThat(site.post("/v1/jobs", "{\"text\": \"Others.\"}").json()).isNotEqualTo(first);
  }

  @Test
  void aNameThatIsTakenIsReplacedOnlyWhenAsked() {
    site.publish("a", RECORDING);
    byte[] other = ToyMedia.recording(1, 2);

    site.call("PUT", "/v1/uploads?name=a", Map.of(), other).isRefused(409, "holds another file");
    assertThat(site.stored.get("uploads/a")).isEqualTo(RECORDING);

    byte[] order = "{\"name\": \"a\", \"replace\": true}".getBytes(UTF_8);
    String url =
        site.call("POST", "/v1/uploads", Map.of("host", "localhost"), order)
            .json()
            .get("url")
            .asText();
    site.call("PUT", url.substring("http://localhost".length()), Map.of(), other).is(202);
    assertThat(site.stored.get("uploads/a")).isEqualTo(other);
  }

  @Test
  void listsArePagedByName() {
    Stream.of("a", "b", "b/1 a", "b/2+", "b/3", "c")
        .forEach(name -> site.publish(name, ToyMedia.recording(1, 1)));
    List<String> names = new ArrayList<>();
    String after = "";
    do {
      JsonNode page =
          site.get(
                  "/v1/documents?prefix=uploads/b&limit=2&after="
                      + java.net.URLEncoder.encode(after, UTF_8))
              .json();
      names.addAll(page.findValuesAsText("name"));
      after = page.path("next").asText();
    } while (!after.isEmpty());

    assertThat(names).containsExactly("uploads/b", "uploads/b/1 a", "uploads/b/2+", "uploads/b/3");
    assertThat(site.get("/v1/documents").json().get("documents")).hasSize(6);
  }

  @Test
  void anUnreadableListingSpoilsOnlyItsOwnEntry() {
    Stream.of("a", "b").forEach(name -> site.publish(name, ToyMedia.recording(1, 1)));
    Catalog catalog = site.world.catalog;
    Catalog.Listing first = catalog.scan(Catalog.Order.NAME, null, 1).get(0);
    Catalog.Row row = catalog.get(new Catalog.Key(first.document(), "document")).orElseThrow();
    Catalog.Listing spoilt =
        new Catalog.Listing(first.document(), first.position(), first.name(), "{");
    catalog.commit(List.of(new Catalog.Put(row, spoilt, row.stamp())));

    JsonNode page = site.get("/v1/documents").is(200).json();

    assertThat(page.findValuesAsText("state")).containsExactly("failed", "completed");
    assertThat(page.findValuesAsText("trouble"))
        .singleElement()
        .asString()
        .contains("cannot be read");
  }

  @Test
  void thePagesOfALongTranscriptHoldEachWordOnce() {
    String path = site.publish("long", ToyMedia.recording(250, 1));
    List<String> lines = new ArrayList<>();
    int pages = 0;
    for (String from = "0"; !from.isEmpty(); pages++) {
      JsonNode page = site.get(path + "/transcript?from=" + from).json();
      lines.addAll(page.findValuesAsText("text"));
      from = page.path("next").asText();
    }

    assertThat(pages).isEqualTo(3);
    assertThat(String.join(" ", lines))
        .isEqualToNormalizingWhitespace(site.get(path + "/export?format=txt").text());
    assertThat(site.get(path + "/shots").json().get("shots")).isEmpty();
  }

  @Test
  void aLineIsCorrectedInPlaceOrFromSubtitles() {
    String path = site.publish("a", RECORDING);
    ObjectNode line = site.get(path + "/transcript").json().withObject("/lines/0");

    site.post(path + "/corrections", line.put("text", "Mended by hand.").toString()).is(200);
    site.world.drain();
    String subtitles = site.get(path + "/export?format=srt").text();
    assertThat(
            site.post(path + "/subtitles", subtitles.replace("hand", "file"))
                .json()
                .get("changed")
                .asInt())
        .isEqualTo(1);

    assertThat(site.get(path + "/export?format=txt").text()).startsWith("Mended by file.");
  }

  @Test
  void whatFailedIsRetriedAndWhatIsDiscardedIsGone() {
    site.world.kinds.onAsk =
        ask -> {
          throw new BadInputException("too noisy");
        };
    String path = site.publish("a", RECORDING);
    assertThat(site.get(path).json().at("/errors/0").asText()).contains("too noisy");
    site.world.kinds.onAsk = ask -> {};

    site.post(path + "/retry", "").is(202);
    site.world.drain();
    site.post(path + "/retry", "").isRefused(422, "nothing to retry");

    assertThat(site.post(path + "/discard?purge", "").json().get("state").asText())
        .isEqualTo("discarded");
    assertThat(site.indexing).containsExactly("remove", "expunge");
    Stream.of("media", "export", "transcript", "thumbnail", "speakers", "insights")
        .forEach(part -> site.get(path + "/" + part).isRefused(409, "discarded"));
  }

  @Test
  void theSourceIsServedByRangeUntilItChanges() {
    String media = site.publish("a.html", RECORDING) + "/media";

    ToySite.Answer whole = site.get(media).is(200);
    assertThat(whole.body()).isEqualTo(RECORDING);
    assertThat(whole.headers()).containsEntry("Content-Type", "application/octet-stream");
    ToySite.Answer part =
        site.call("GET", media, Map.of("range", "bytes=5-9"), new byte[0]).is(206);
    assertThat(part.body()).isEqualTo(Arrays.copyOfRange(RECORDING, 5, 10));
    assertThat(part.headers()).containsEntry("Content-Range", "bytes 5-9/" + RECORDING.length);
    site.call("GET", media, Map.of("range", "bytes=99999999-"), new byte[0]).is(416);

    site.world.files.unplug("uploads/a.html");
    site.get(media).isRefused(409, "unplugged");
  }

  @Test
  void aSearchTakesItsFiltersFromTheQuery() {
    site.get("/v1/search?q=a%2Bb+c&speaker=Ada&limit=3").is(200);
    site.post("/v1/search?type=video", "a picture").is(200);

    assertThat(site.queries.get(0).text()).isEqualTo("a+b c");
    assertThat(site.queries.get(0).filters().tags()).containsEntry("speaker", List.of("ada"));
    assertThat(site.queries.get(1).picture()).asString(UTF_8).isEqualTo("a picture");
    assertThat(
            site.post("/v1/ask?speaker=Ada", "{\"question\": \"Why?\"}")
                .is(200)
                .json()
                .get("notes"))
        .isNotEmpty();
    assertThat(site.queries.get(2).filters().tags()).containsKey("speaker");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      GET | /v1/nothing | | 404 | openapi
      DELETE | /v1/jobs | | 405 | POST
      GET | /v1/documents/library | | 404 | no such document
      GET | /v1/documents?limt=3 | | 400 | Did you mean "limit"
      GET | /v1/documents?limit=0 | | 400 | from 1 to 1000
      GET | /v1/documents?prefix=5% | | 400 | percent
      GET | /v1/search | | 400 | q is missing
      GET | /v1/search?q=a&speker=b | | 400 | Did you mean "speaker"
      GET | DOC/export?format=stl | | 400 | Did you mean
      GET | DOC/export?from=2&to=1 | | 400 | before to
      GET | DOC/thumbnail | | 404 | no picture
      GET | DOC/insights/sumary | | 400 | Did you mean "summary"
      PUT | DOC/speakers | {"result": "a", "labels": ["Ada"]} | 422 | no speakers
      POST | DOC/corrections | {"start_ns": 2, "end_ns": 1, "text": ""} | 400 | Swap
      POST | /v1/jobs | {"text": | 400 | not JSON
      POST | /v1/jobs | | 400 | not a JSON object
      POST | /v1/jobs | {} | 400 | exactly one
      POST | /v1/jobs | {"txt": "a"} | 400 | Did you mean "text"
      POST | /v1/jobs | {"text": 7} | 400 | must be a string
      POST | /v1/jobs | {"text": "a", "with": ["nothing"]} | 400 | no output
      POST | /v1/jobs | {"text": "a", "audio_track": 0} | 400 | Count them from 1
      POST | /v1/jobs | {"media": "!", "name": "a"} | 400 | Base64
      POST | /v1/jobs | {"url": "file:///notes.txt"} | 400 | only https
      POST | /v1/jobs | {"url": "https://nowhere.test/a"} | 422 | nowhere.test
      PUT | /v1/uploads?name=../a | a | 400 | not a file's
      PUT | /v1/uploads?name=/a | a | 400 | not a file's
      PUT | /v1/uploads?name=a%00 | a | 400 | not a file's
      """)
  void aBadRequestGetsItsReasonAndChangesNothing(
      String method, String target, String body, int status, String reason) {
    String path = site.publish("a", RECORDING);

    site.call(
            method,
            target.replace("DOC", path),
            Map.of(),
            requireNonNullElse(body, "").getBytes(UTF_8))
        .isRefused(status, reason);

    assertThat(site.stored).hasSize(1);
    assertThat(site.world.queue).isEmpty();
  }

  @Test
  void aBodyPastTheLimitIsRefused() {
    site.post("/v1/jobs", " ".repeat(Asked.MAX_BODY_BYTES + 1)).isRefused(413, "/v1/uploads");
  }

  @Test
  void noRequestOfOddValuesIsAFaultOfTheServer() {
    String id = site.publish("a", RECORDING).substring("/v1/documents/".length());
    List<String> values =
        List.of(
            "",
            "0",
            "-1",
            "1e99",
            "99999999999999999999",
            "9223372036854775807",
            "1:30",
            "%",
            "%ff",
            "..",
            "a%20b",
            "true",
            "null",
            "[]",
            "[1]",
            "{}",
            "\"\"",
            "\"a\"",
            "\"\\ud800\"",
            "[\"\"]",
            "\"https://\"",
            "\"https://[\"");
    List<String> fields =
        List.of(
            "text",
            "name",
            "url",
            "media",
            "with",
            "only",
            "replace",
            "start_ns",
            "end_ns",
            "speaker",
            "result",
            "labels",
            "question");
    Random random = new Random(1);
    Supplier<String> value = () -> values.get(random.nextInt(values.size()));
    List<Route> routes =
        site.api.routes().stream().filter(route -> !route.path().endsWith("discard")).toList();
    for (int i = 0; i < 3000; i++) {
      Route route = routes.get(random.nextInt(routes.size()));
      String query =
          route.parameters().stream()
              .sorted()
              .filter(any -> random.nextBoolean())
              .map(name -> name + "=" + value.get())
              .collect(Collectors.joining("&"));
      String body =
          fields.stream()
              .filter(any -> random.nextInt(6) == 0)
              .map(name -> "\"" + name + "\":" + value.get())
              .collect(Collectors.joining(",", "{", "}"));
      Reply reply =
          site.api.answer(
              new Call(
                  route.method(),
                  route.path().replace("{id}", id).replace("{name}", value.get()),
                  query,
                  Map.of("range", "bytes=" + value.get() + "-" + value.get()),
                  new ByteArrayInputStream(body.getBytes(UTF_8))));
      assertThat(reply.status())
          .as("%s %s %s %s", route.path(), query, body, site.faults)
          .isLessThan(500);
    }
  }
}
