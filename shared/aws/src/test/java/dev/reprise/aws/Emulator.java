package dev.reprise.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.PortBinding;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.testcontainers.localstack.LocalStackContainer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.sqs.model.Message;

/** AWS on this machine: moto or LocalStack, started once, on the loopback address alone. */
public final class Emulator {
  private static final String VARIABLE = "REPRISE_TEST_AWS";
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static Clients clients;

  private Emulator() {}

  /** Skips the test when no emulator is named; once one is, failing to start it fails the test. */
  public static synchronized Clients clients() {
    String chosen = System.getenv(VARIABLE);
    Assumptions.assumeTrue(
        chosen != null, VARIABLE + " names no emulator. scripts/test installs one, and sets it");
    if (clients == null) {
      clients =
          at(
              switch (chosen) {
                case "moto" -> startMoto();
                case "localstack" -> startLocalStack();
                default -> throw new AssertionError(VARIABLE + " must be moto or localstack");
              });
    }
    return clients;
  }

  static Clients at(int port) {
    return new Clients(
        builder -> {
          builder.endpointOverride(URI.create("http://127.0.0.1:" + port));
          builder.region(Region.US_EAST_1);
          builder.credentialsProvider(
              StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")));
        },
        /* emulated= */ true);
  }

  /** It picks its own port, which nothing else can then take while it starts. */
  private static int startMoto() {
    Path log = Path.of("target/moto.log");
    try {
      Process moto =
          new ProcessBuilder("moto_server", "-H", "127.0.0.1", "-p", "0")
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      Runtime.getRuntime().addShutdownHook(new Thread(moto::destroy));
      Matcher address = Pattern.compile("Running on http://127.0.0.1:(\\d+)\\D").matcher("");
      while (!address.reset(Files.readString(log)).find()) {
        assertThat(moto.waitFor(100, TimeUnit.MILLISECONDS)).as("see " + log).isFalse();
      }
      return Integer.parseInt(address.group(1));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError("cannot start moto_server", e);
    }
  }

  private static int startLocalStack() {
    // The last image that needs no token.
    LocalStackContainer container =
        new LocalStackContainer("localstack/localstack:4.14.0")
            .withServices("s3", "dynamodb", "sqs", "events")
            .withEnv("DISABLE_EVENTS", "1")
            .withCreateContainerCmdModifier(
                create ->
                    create.getHostConfig().withPortBindings(PortBinding.parse("127.0.0.1::4566")));
    container.start();
    return container.getMappedPort(4566);
  }

  private static String newName() {
    return "test-" + NAMES.incrementAndGet();
  }

  public static String newBucket(boolean versioned) {
    String name = newName();
    clients().s3().createBucket(create -> create.bucket(name));
    if (versioned) {
      setVersioning(name, "Enabled");
    }
    return name;
  }

  public static void setVersioning(String bucket, String status) {
    clients()
        .s3()
        .putBucketVersioning(
            put -> put.bucket(bucket).versioningConfiguration(to -> to.status(status)));
  }

  public static String newQueue() {
    return clients().sqs().createQueue(create -> create.queueName(newName())).queueUrl();
  }

  public static String arn(String queue) {
    return queue.replaceFirst(".*/(\\d+)/", "arn:aws:sqs:us-east-1:$1:");
  }

  public static StackSettings.Queues newQueues() {
    return new StackSettings.Queues(newQueue(), newQueue(), newQueue(), newQueue(), newFifoQueue());
  }

  private static String newFifoQueue() {
    return clients()
        .sqs()
        .createQueue(
            create ->
                create
                    .queueName(newName() + ".fifo")
                    .attributesWithStrings(Map.of("FifoQueue", "true")))
        .queueUrl();
  }

  /** Up to ten of a queue's messages, which are then gone from it. */
  public static List<Message> take(String queue) {
    List<Message> messages =
        clients()
            .sqs()
            .receiveMessage(ask -> ask.queueUrl(queue).maxNumberOfMessages(10))
            .messages();
    for (Message message : messages) {
      clients()
          .sqs()
          .deleteMessage(delete -> delete.queueUrl(queue).receiptHandle(message.receiptHandle()));
    }
    return messages;
  }

  public static String newTable() {
    String name = newName();
    clients()
        .dynamo()
        .createTable(
            table ->
                table
                    .tableName(name)
                    .billingMode(BillingMode.PAY_PER_REQUEST)
                    .attributeDefinitions(
                        Stream.of("pk", "sk", "shard", "position", "name")
                            .map(Emulator::text)
                            .toList())
                    .keySchema(keys("pk", "sk"))
                    .globalSecondaryIndexes(index("position", "name"), index("name", "position")));
    return name;
  }

  private static AttributeDefinition text(String name) {
    return AttributeDefinition.builder().attributeName(name).attributeType("S").build();
  }

  private static List<KeySchemaElement> keys(String partition, String sort) {
    return List.of(
        KeySchemaElement.builder().attributeName(partition).keyType("HASH").build(),
        KeySchemaElement.builder().attributeName(sort).keyType("RANGE").build());
  }

  private static GlobalSecondaryIndex index(String by, String other) {
    return GlobalSecondaryIndex.builder()
        .indexName("by-" + by)
        .keySchema(keys("shard", by))
        .projection(
            some -> some.projectionType("INCLUDE").nonKeyAttributes("document", other, "witness"))
        .build();
  }
}
