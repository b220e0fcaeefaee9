package dev.reprise.aws;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * The SDK's clients, each made when it is first needed, since each costs a cold start some time.
 */
public final class Clients {
  /** Four tries fit well inside the shortest invocation. The queue does the patient retrying. */
  private static final int TRIES = 4;

  private static final Duration CONNECT = Duration.ofSeconds(3);
  private static final Duration SILENCE = Duration.ofSeconds(10);

  static {
    // The JDK keeps five idle connections to a host, and a search reads on many more.
    System.getProperties().putIfAbsent("http.maxConnections", "32");
  }

  private final Consumer<AwsClientBuilder<?, ?>> account;
  private final boolean emulated;
  private final Map<Class<?>, Object> made = new HashMap<>();
  private final SdkHttpClient http =
      UrlConnectionHttpClient.builder().connectionTimeout(CONNECT).socketTimeout(SILENCE).build();

  /** With the region, credentials and endpoint that the SDK finds by its usual rules. */
  public static Clients fromEnvironment(Map<String, String> environment) {
    return new Clients(builder -> {}, environment.containsKey("AWS_ENDPOINT_URL"));
  }

  Clients(Consumer<AwsClientBuilder<?, ?>> account, boolean emulated) {
    this.account = account;
    this.emulated = emulated;
  }

  /** An emulator has no host name for each bucket. */
  public S3Client s3() {
    return client(S3Client.class, () -> S3Client.builder().forcePathStyle(emulated));
  }

  /** It signs as {@link #s3} would, and sends nothing. */
  S3Presigner presigner() {
    var like = s3().serviceClientConfiguration();
    var builder =
        S3Presigner.builder()
            .region(like.region())
            .credentialsProvider(like.credentialsProvider())
            .serviceConfiguration(
                S3Configuration.builder().pathStyleAccessEnabled(emulated).build());
    like.endpointOverride().ifPresent(builder::endpointOverride);
    return builder.build();
  }

  public DynamoDbClient dynamo() {
    return client(DynamoDbClient.class, DynamoDbClient::builder);
  }

  public SqsClient sqs() {
    return client(SqsClient.class, SqsClient::builder);
  }

  public EventBridgeClient events() {
    return client(EventBridgeClient.class, EventBridgeClient::builder);
  }

  public synchronized <C, B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> C client(
      Class<C> type, Supplier<B> blank) {
    return type.cast(made.computeIfAbsent(type, unused -> build(blank.get())));
  }

  private <C, B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> C build(B builder) {
    account.accept(builder);
    return builder
        .httpClient(http)
        .overrideConfiguration(
            settings ->
                settings.retryStrategy(
                    AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(TRIES)
                        .build()))
        .build();
  }
}
