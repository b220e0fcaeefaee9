package dev.reprise.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Catalog;
import dev.reprise.core.port.Source;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replies that a real account gives and an emulator does not, from a server with a script. */
class RefusalsTest {
  private static final Source SOURCE = new Source("a.mp3", 5, "v1", "tag");
  private static final Catalog.Write PUT =
      new Catalog.Put(new Catalog.Row(new Catalog.Key("p", "a"), "s", "{}"), null, null);
  private static final List<Catalog.Write> TWO_WRITES =
      List.of(PUT, new Catalog.Check(new Catalog.Key("p", "b"), "s"));

  private record Reply(int status, String body) {}

  /** The last reply is given from then on. */
  private final Deque<Reply> script = new ArrayDeque<>();

  private final List<String> asked = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private Clients clients;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          asked.add(
              exchange.getRequestURI()
                  + " "
                  + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          Reply reply = script.size() > 1 ? script.remove() : script.element();
          byte[] body = reply.body().getBytes(UTF_8);
          exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    clients = Emulator.at(server.getAddress().getPort());
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private S3Bucket bucket() {
    return new S3Bucket(clients, new Watched("media", "", ""));
  }

  private static Reply s3Error(int status, String code) {
    return new Reply(status, "<Error><Code>" + code + "</Code><Message>no</Message></Error>");
  }

  private static Reply cancelled(String code) {
    return new Reply(
        400,
        """
        {"__type": "TransactionCanceledException",
         "CancellationReasons": [{"Code": "None"}, {"Code": "%s"}]}
        """
            .formatted(code));
  }

  private static Reply listing(String rest) {
    return new Reply(
        200,
        """
        <ListVersionsResult><EncodingType>url</EncodingType>%s
          <Version><Key>a+b%%2B.mp3</Key><VersionId>v1</VersionId><IsLatest>true</IsLatest>
            <LastModified>2026-01-01T00:00:00Z</LastModified><ETag>"tag"</ETag><Size>5</Size>
          </Version>
        </ListVersionsResult>
        """
            .formatted(rest));
  }

  @ParameterizedTest
  @CsvSource({
    "403, AccessDenied, SourceUnavailableException",
    "403, InvalidObjectState, SourceUnavailableException",
    "400, KMS.DisabledException, SourceUnavailableException",
    "400, ExpiredToken, OutageException",
    "403, InvalidAccessKeyId, OutageException",
    "500, InternalError, OutageException",
    "404, NoSuchVersion, SourceChangedException",
    "412, PreconditionFailed, SourceChangedException"
  })
  void aRefusedReadSaysWhatToDoNext(int status, String code, String expected) {
    script.add(s3Error(status, code));
    assertThatThrownBy(() -> bucket().open(SOURCE).read(0, ByteBuffer.allocate(5)))
        .satisfies(e -> assertThat(e.getClass().getSimpleName()).isEqualTo(expected));
    assertThat(asked).hasSizeLessThanOrEqualTo(4);
  }

  @Test
  void anObjectThatRefusesHeadIsFoundInTheListing() {
    script.addAll(List.of(new Reply(403, ""), listing("<IsTruncated>false</IsTruncated>")));
    assertThat(bucket().current("a b+.mp3")).contains(new Source("a b+.mp3", 5, "v1", "tag"));
  }

  @Test
  void aListingThatIsCutShortSaysWhereToGoOn() {
    script.add(
        listing("<IsTruncated>true</IsTruncated><DeleteMarker><Key>z+z</Key></DeleteMarker>"));
    Bucket.Page page = bucket().list("a");
    assertThat(page.entries()).extracting(Bucket.Entry::name).containsExactly("a b+.mp3");
    assertThat(page.next()).isEqualTo("z z");
    assertThat(asked.get(0)).contains("key-marker=a");
  }

  @Test
  void aPutThatRacesAnotherIsTriedAgain() {
    script.addAll(
        List.of(s3Error(409, "ConditionalRequestConflict"), s3Error(412, "PreconditionFailed")));
    new S3Store(clients, "state").putIfAbsent("key", new byte[1]);
    assertThat(asked).hasSize(2);
  }

  @Test
  void aConflictIsNotALostCommit() {
    script.addAll(
        List.of(
            cancelled("TransactionConflict"), cancelled("ThrottlingError"), new Reply(200, "{}")));
    assertThat(new DynamoCatalog(clients, "table").commit(TWO_WRITES)).isTrue();
    assertThat(asked).hasSize(3);
  }

  @Test
  void norIsItForALoneWrite() {
    script.add(new Reply(400, "{\"__type\": \"TransactionConflictException\"}"));
    script.add(new Reply(200, "{}"));
    assertThat(new DynamoCatalog(clients, "table").commit(List.of(PUT))).isTrue();
  }

  @Test
  void endlessConflictsAreAnOutage() {
    script.add(cancelled("TransactionConflict"));
    assertThatThrownBy(() -> new DynamoCatalog(clients, "table").commit(TWO_WRITES))
        .isInstanceOf(OutageException.class);
  }
}
