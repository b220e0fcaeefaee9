package dev.reprise.inference.remote;

import dev.reprise.core.error.BadInputException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConversationRole;
import software.amazon.awssdk.services.bedrockruntime.model.ImageFormat;
import software.amazon.awssdk.services.bedrockruntime.model.Message;

/** A model on Amazon Bedrock, through its Converse operation. */
public final class BedrockEndpoint implements Endpoint {
  private static final String KEY_HINT =
      "Give Reprise AWS credentials that allow bedrock:InvokeModel on the model";

  private final String name;
  private final String model;
  private final AwsCredentialsProvider credentials;
  private final BedrockRuntimeClient client;

  /** With the credentials that the AWS SDK finds. {@code address} replaces the region's own. */
  public BedrockEndpoint(String region, @Nullable URI address, String model, Duration timeout) {
    this(region, address, model, timeout, DefaultCredentialsProvider.builder().build());
  }

  BedrockEndpoint(
      String region,
      @Nullable URI address,
      String model,
      Duration timeout,
      AwsCredentialsProvider credentials) {
    name = "Bedrock in " + region;
    this.model = model;
    this.credentials = credentials;
    client =
        BedrockRuntimeClient.builder()
            .region(Region.of(region))
            .endpointOverride(address)
            .credentialsProvider(credentials)
            .httpClientBuilder(UrlConnectionHttpClient.builder().socketTimeout(timeout))
            .overrideConfiguration(
                settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()))
            .build();
  }

  @Override
  public String ask(String prompt, byte[] jpeg) {
    ContentBlock picture =
        ContentBlock.fromImage(
            image ->
                image
                    .format(ImageFormat.JPEG)
                    .source(source -> source.bytes(SdkBytes.fromByteArray(jpeg))));
    return converse(picture, ContentBlock.fromText(prompt));
  }

  @Override
  public String ask(String prompt) {
    return converse(ContentBlock.fromText(prompt));
  }

  private String converse(ContentBlock... content) {
    requireCredentials();
    Message question = Message.builder().role(ConversationRole.USER).content(content).build();
    try {
      return client
          .converse(
              request ->
                  request
                      .modelId(model)
                      .messages(question)
                      .inferenceConfig(limits -> limits.maxTokens(Calls.MAX_REPLY_TOKENS)))
          .output()
          .message()
          .content()
          .stream()
          .map(ContentBlock::text)
          .filter(Objects::nonNull)
          .collect(Collectors.joining());
    } catch (AwsServiceException e) {
      throw Calls.failed(name, e.isThrottlingException() ? 429 : e.statusCode(), KEY_HINT, e);
    } catch (RuntimeException e) {
      throw Calls.failed(name, e);
    }
  }

  private void requireCredentials() {
    try {
      credentials.resolveCredentials();
    } catch (SdkClientException e) {
      throw new BadInputException("there are no AWS credentials. " + KEY_HINT, e);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
