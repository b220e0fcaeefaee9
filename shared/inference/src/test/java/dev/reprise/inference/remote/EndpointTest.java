package dev.reprise.inference.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.reprise.core.Json;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.OutageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** Both clients, against a server on the loopback interface. */
class EndpointTest {
  private static final byte[] JPEG = {1, 2, 3};

  private final List<Received> received = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private volatile int status = 200;
  private volatile String reply = "";
  private volatile CountDownLatch answering = new CountDownLatch(0);
  private Duration timeout = Duration.ofMinutes(1);

  private record Received(String path, @Nullable String authorization, JsonNode body) {}

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          received.add(
              new Received(
                  exchange.getRequestURI().getPath(),
                  exchange.getRequestHeaders().getFirst("Authorization"),
                  Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class)));
          try {
            answering.await();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
          if (status > 0) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(reply.getBytes(UTF_8));
          }
          exchange.close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    answering.countDown();
    server.stop(0);
  }

  private Endpoint connect(String api) {
    URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
    return api.equals("openai")
        ? new OpenAiEndpoint(address, "seer", "secret", timeout)
        : new BedrockEndpoint(
            "eu-west-1",
            address,
            "seer",
            timeout,
            StaticCredentialsProvider.create(AwsBasicCredentials.create("dummy", "dummy")));
  }

  private String ask(String api) {
    try (Endpoint endpoint = connect(api)) {
      return endpoint.ask("What is it?", JPEG);
    }
  }

  @Test
  void asksAnOpenAiCompatibleServer() {
    reply = "{\"choices\": [{\"message\": {\"role\": \"assistant\", \"content\": \"A goat\"}}]}";

    assertThat(ask("openai")).isEqualTo("A goat");
    Received call = received.get(0);
    assertThat(call.path()).isEqualTo("/v1/chat/completions");
    assertThat(call.authorization()).isEqualTo("Bearer secret");
    assertThat(call.body().get("model").asText()).isEqualTo("seer");
    assertThat(call.body().findValuesAsText("url")).containsExactly("data:image/jpeg;base64,AQID");
    assertThat(call.body().findValuesAsText("text")).containsExactly("What is it?");
  }

  @Test
  void asksBedrock() {
    reply = "{\"output\": {\"message\": {\"content\": [{\"text\": \"A goat\"}]}}}";

    assertThat(ask("bedrock")).isEqualTo("A goat");
    Received call = received.get(0);
    assertThat(call.path()).isEqualTo("/v1/model/seer/converse");
    assertThat(call.authorization()).contains("Credential=dummy/", "/eu-west-1/bedrock/");
    assertThat(call.body().findValuesAsText("bytes")).containsExactly("AQID");
    assertThat(call.body().findValuesAsText("text")).containsExactly("What is it?");
  }

  @ParameterizedTest
  @CsvSource({"openai, 429", "openai, 503", "bedrock, 429", "bedrock, 500"})
  void aThrottleOrServerErrorIsAnOutageAndIsNotRepeatedHere(String api, int code) {
    status = code;

    assertThatThrownBy(() -> ask(api))
        .isInstanceOf(OutageException.class)
        .hasMessageContaining("HTTP " + code);
    assertThat(received).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai", "bedrock"})
  void aDroppedConnectionIsAnOutage(String api) {
    status = 0;

    assertThatThrownBy(() -> ask(api)).isInstanceOf(OutageException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "openai, 401, bad key secret, REPRISE_ENDPOINT_KEY",
    "openai, 404, {}, its model is there",
    "openai, 200, <html>, malformed",
    "openai, 200, {}, malformed",
    "bedrock, 403, {}, bedrock:InvokeModel",
    "bedrock, 200, <html>, malformed",
    "bedrock, 200, {}, malformed"
  })
  void anyOtherReplySpendsAnAttempt(String api, int code, String body, String advice) {
    status = code;
    reply = body;

    assertThatThrownBy(() -> ask(api))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(advice)
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai", "bedrock"})
  void aServerThatHasStoppedSpendsAnAttempt(String api) {
    try (Endpoint endpoint = connect(api)) {
      server.stop(0);

      assertThatThrownBy(() -> endpoint.ask("What is it?", JPEG))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("Start it");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai", "bedrock"})
  void aPromptAloneCarriesNoPicture(String api) {
    reply =
        """
        {"choices": [{"message": {"content": "Goats"}}],
         "output": {"message": {"content": [{"text": "Goats"}]}}}""";
    try (Endpoint endpoint = connect(api)) {
      assertThat(endpoint.ask("Who lives there?")).isEqualTo("Goats");
    }
    assertThat(received.get(0).body().toString())
        .contains("Who lives there?")
        .doesNotContain("image");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai", "bedrock"})
  void aServerThatNeverAnswersIsAnOutage(String api) {
    answering = new CountDownLatch(1);
    timeout = Duration.ofMillis(100);

    // On a busy machine the time may run out before there is a connection, which is another case.
    Throwable thrown;
    do {
      timeout = timeout.multipliedBy(2);
      thrown = catchThrowable(() -> ask(api));
    } while (thrown instanceof BadInputException && received.isEmpty() && timeout.toSeconds() < 10);

    assertThat(thrown).isInstanceOf(OutageException.class).hasMessageContaining("did not answer");
  }
}
