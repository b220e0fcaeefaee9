package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.reprise.core.Json;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every name here leads to this test's own server, so a broken guard reaches nothing else. */
class PublicDownloadsTest {
  private static final InetAddress[] HERE = {InetAddress.getLoopbackAddress()};
  private static final List<String> asked = new CopyOnWriteArrayList<>();
  private static HttpsServer server;
  private static SSLContext tls;

  private final PublicAddresses guard = new PublicAddresses(host -> HERE);
  private final PublicDownloads downloads =
      new PublicDownloads(
          new SystemDefaultDnsResolver() {
            @Override
            public InetAddress[] resolve(String host) throws UnknownHostException {
              return host.equals("public.test") ? HERE : guard.resolve(host);
            }
          },
          () -> tls);
  private final ToySite site = new ToySite(downloads);

  @BeforeAll
  static void serve(@TempDir Path folder) throws Exception {
    Path keys = folder.resolve("keys");
    new ProcessBuilder(
            System.getProperty("java.home") + "/bin/keytool",
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=public.test",
            "-ext",
            "san=dns:public.test,dns:inner.test,ip:127.0.0.1",
            "-storepass",
            "secret",
            "-keystore",
            keys.toString())
        .start()
        .waitFor();
    char[] password = "secret".toCharArray();
    KeyStore store = KeyStore.getInstance(keys.toFile(), password);
    tls =
        SSLContexts.custom()
            .loadKeyMaterial(store, password)
            .loadTrustMaterial(store, null)
            .build();
    server = HttpsServer.create(new InetSocketAddress(HERE[0], 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          URI target = exchange.getRequestURI();
          asked.add(target.getPath());
          exchange
              .getResponseHeaders()
              .set("Location", requireNonNullElse(target.getQuery(), "/round"));
          switch (target.getPath()) {
            case "/go", "/round" -> exchange.sendResponseHeaders(302, -1);
            case "/missing" -> exchange.sendResponseHeaders(404, -1);
            case "/endless" -> {
              exchange.sendResponseHeaders(Integer.parseInt(target.getQuery()), 0);
              // Far more than the sockets hold between them.
              for (int megabyte = 0; megabyte < 100; megabyte++) {
                exchange.getResponseBody().write(new byte[1 << 20]);
              }
              asked.add("all of it");
            }
            default -> {
              exchange.sendResponseHeaders(200, target.getPath().equals("/cut") ? 99 : 5);
              exchange.getResponseBody().write("words".getBytes(UTF_8));
              exchange.getResponseBody().flush();
            }
          }
          exchange.getResponseBody().close();
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  private ToySite.Answer submit(String url) {
    asked.clear();
    return site.post(
        "/v1/jobs",
        Json.text(
            Map.of("url", url.replace("PORT", Integer.toString(server.getAddress().getPort())))));
  }

  @Test
  void aPublicAddressIsFollowedAndItsQueryStaysOutOfTheName() {
    String name =
        submit("https://public.test:PORT/go?/my notes.txt").is(202).json().get("name").asText();

    assertThat(asked).containsExactly("/go", "/my notes.txt");
    assertThat(name).matches("uploads/public\\.test/[0-9a-f]{8}/go");
    assertThat(site.stored.get(name)).asString(UTF_8).isEqualTo("words");
  }

  @ParameterizedTest
  @CsvSource({
    "https://inner.test:PORT/secret, 400, private",
    "https://127.0.0.1:PORT/secret, 400, private",
    "https://public.test:PORT/go?https://inner.test:PORT/secret, 400, private",
    "https://public.test:PORT/go?//127.0.0.1:PORT/secret, 400, private",
    "https://public.test:PORT/go?http://public.test:PORT/secret, 400, only https",
    "https://public.test:PORT/round, 422, too often",
    "https://public.test:PORT/missing, 422, 404",
    "https://public.test:PORT/cut, 422, broke off"
  })
  void othersAreRefusedWithTheReason(String url, int status, String reason) {
    submit(url).isRefused(status, reason);

    assertThat(asked).doesNotContain("/secret");
    assertThat(site.stored).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 404})
  void aBodyThatIsNotWantedIsNotReadToItsEnd(int status) {
    asked.clear();
    URI url =
        URI.create(
            "https://public.test:%s/endless?%s".formatted(server.getAddress().getPort(), status));

    assertThatThrownBy(
            () ->
                downloads.read(
                    url,
                    bytes -> {
                      throw new Refusal(409, "taken");
                    }))
        .hasMessageContaining(status == 200 ? "taken" : "404");

    assertThat(asked).containsExactly("/endless");
  }

  /** These are only parsed and compared. Nothing connects. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.1.2.3",
        "100.100.100.200",
        "127.9.9.9",
        "169.254.169.254",
        "172.31.255.255",
        "192.168.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::ffff:10.0.0.1",
        "fe80::1",
        "fd00:ec2::254",
        "64:ff9b::a00:1",
        "2002:a00:1::"
      })
  void onePrivateAddressAmongANamesIsEnough(String address) throws UnknownHostException {
    InetAddress[] open = {
      InetAddress.getByName("172.32.0.1"), InetAddress.getByName("2606:4700::1")
    };
    InetAddress[] mixed = {open[0], InetAddress.getByName(address)};

    assertThat(new PublicAddresses(host -> open).resolve("a.test")).isEqualTo(open);
    assertThatThrownBy(() -> new PublicAddresses(host -> mixed).resolve("a.test"))
        .hasMessageContaining("private");
  }
}
