package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebServerTest {
  private final ToySite site = new ToySite();
  private WebServer server;

  @BeforeEach
  void listen() throws IOException {
    server = new WebServer(site.api, 0);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** Over a socket, since a client library would tidy the path and refuse to set the host. */
  private String send(String line, String headers, String body) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(server.address()).getPort())) {
      socket
          .getOutputStream()
          .write(
              (line
                      + " HTTP/1.1\r\nConnection: close\r\n"
                      + headers.replace(";", "\r\n")
                      + "\r\n\r\n"
                      + body)
                  .getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Host: localhost:1, 202",
    "Host: 127.0.0.1:1;Origin: http://127.0.0.1:1;Sec-Fetch-Site: same-origin, 202",
    "Host: other.test:1, 403",
    "Host: localhost.other.test, 403",
    "Host: localhost:1;Origin: https://other.test, 403",
    "Host: localhost:1;Origin: http://localhost:2, 403",
    "Host: localhost:1;Origin: null, 403",
    "Host: localhost:1;Sec-Fetch-Site: cross-site, 403",
    "Host: localhost:1;Sec-Fetch-Site: same-site, 403"
  })
  void onlyItsOwnPageAndProgramsOnThisMachineAreServed(String headers, int status)
      throws IOException {
    assertThat(send("PUT /v1/uploads?name=\u00e9.txt", headers + ";Content-Length: 2", "ab"))
        .startsWith("HTTP/1.1 " + status);

    assertThat(site.stored.keySet())
        .isEqualTo(status == 202 ? Set.of("uploads/\u00e9.txt") : Set.of());
  }

  @ParameterizedTest
  @CsvSource({
    "/, 200",
    "/app.js, 200",
    "/missing.js, 404",
    "/../Api.class, 404",
    "/%2e%2e/openapi.yaml, 404"
  })
  void itServesNoFilesButThePages(String path, int status) throws IOException {
    assertThat(send("GET " + path, "Host: localhost", ""))
        .startsWith("HTTP/1.1 " + status)
        .containsIgnoringCase("Content-Security-Policy: default-src");
  }

  @Test
  void anUploadThatBreaksOffIsNotTakenIn() throws IOException {
    assertThat(send("PUT /v1/uploads?name=a", "Host: localhost;Content-Length: 99", "ab"))
        .doesNotContain("202");

    assertThat(site.stored).isEmpty();
  }
}
