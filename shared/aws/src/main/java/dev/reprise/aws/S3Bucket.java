package dev.reprise.aws;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.core.error.OutageException;
import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.DeleteMarkerEntry;
import software.amazon.awssdk.services.s3.model.GetBucketNotificationConfigurationResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectVersionsResponse;
import software.amazon.awssdk.services.s3.model.NotificationConfiguration;
import software.amazon.awssdk.services.s3.model.ObjectVersion;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Users' files in the media bucket. Every read names the version and the ETag that were pinned. */
public final class S3Bucket implements Bucket {
  /** The version of an object that was written while versioning was off. */
  private static final String NO_VERSION = "null";

  /** The codes with which S3 refuses to read one object, however often it is asked. */
  private static final Pattern UNREADABLE =
      Pattern.compile("AccessDenied|InvalidRequest|KMS\\.(?!Throttling|KMSInternal|Dependency).*");

  private final Clients clients;
  private final Watched watched;

  public S3Bucket(Clients clients, Watched watched) {
    this.clients = clients;
    this.watched = watched;
  }

  @Override
  public Optional<Source> current(String name) {
    return Calls.to("look up " + name, () -> find(name, null));
  }

  @Override
  public boolean exists(Source source) {
    return Calls.to("look up " + source.name(), () -> find(source.name(), source.version()))
        .filter(found -> found.tag().equals(source.tag()))
        .isPresent();
  }

  private Optional<Source> find(String key, @Nullable String version) {
    try {
      HeadObjectResponse head =
          clients.s3().headObject(ask -> ask.bucket(watched.bucket()).key(key).versionId(version));
      return Optional.of(
          new Source(
              key,
              head.contentLength(),
              requireNonNullElse(head.versionId(), NO_VERSION),
              tag(head.eTag()),
              head.metadata()));
    } catch (S3Exception e) {
      return switch (e.statusCode()) {
        // The second is for a version that is a delete marker.
        case 404, 405 -> Optional.empty();
        // HEAD does not say why. If it is this object's fault, the listing still shows it, and
        // the first read then fails its document with the reason.
        case 400, 403 -> findListed(key, version);
        default -> throw e;
      };
    }
  }

  private Optional<Source> findListed(String key, @Nullable String version) {
    return clients
        .s3()
        .listObjectVersions(list -> list.bucket(watched.bucket()).prefix(key))
        .versions()
        .stream()
        .filter(found -> found.key().equals(key))
        .filter(found -> version == null ? found.isLatest() : version.equals(version(found)))
        .findFirst()
        .map(found -> new Source(key, found.size(), version(found), tag(found.eTag()), Map.of()));
  }

  /** A key's latest version is listed first, so the next page can pass over its older ones. */
  @Override
  public Page list(@Nullable String after) {
    ListObjectVersionsResponse page =
        Calls.to(
            "list " + watched.bucket(),
            () ->
                clients
                    .s3()
                    .listObjectVersions(
                        list ->
                            list.bucket(watched.bucket())
                                .prefix(watched.prefix())
                                .keyMarker(after)
                                // XML cannot carry every character that a key may have.
                                .encodingType("url")));
    return new Page(
        page.versions().stream()
            .filter(found -> found.isLatest() && watched.includes(found.key()))
            .map(
                found ->
                    new Entry(
                        found.key(),
                        found.size(),
                        version(found),
                        tag(found.eTag()),
                        found.lastModified().toEpochMilli()))
            .toList(),
        page.isTruncated() ? lastKey(page) : null);
  }

  /** S3's own marker holds only together with its version marker, which a cursor does not keep. */
  private static String lastKey(ListObjectVersionsResponse page) {
    return Stream.concat(
            page.versions().stream().map(ObjectVersion::key),
            page.deleteMarkers().stream().map(DeleteMarkerEntry::key))
        .max(Page.KEY_ORDER)
        .orElse(page.nextKeyMarker());
  }

  private static String version(ObjectVersion listed) {
    return requireNonNullElse(listed.versionId(), NO_VERSION);
  }

  private static String tag(String quoted) {
    return quoted.replace("\"", "");
  }

  @Override
  public SourceBytes open(Source source) {
    return new BlockCache(
        source.size(),
        (position, length) ->
            Calls.to("read " + source.name(), () -> fetch(source, position, length)));
  }

  private byte[] fetch(Source source, long position, int length) {
    try {
      byte[] bytes =
          clients
              .s3()
              .getObjectAsBytes(
                  get ->
                      get.bucket(watched.bucket())
                          .key(source.name())
                          .versionId(source.version())
                          .ifMatch('"' + source.tag() + '"')
                          .range("bytes=" + position + "-" + (position + length - 1)))
              .asByteArrayUnsafe();
      if (bytes.length != length) {
        throw new OutageException("a read of " + source.name() + " was cut short. Try again");
      }
      return bytes;
    } catch (S3Exception e) {
      throw explain(source, e);
    }
  }

  private static RuntimeException explain(Source source, S3Exception refusal) {
    if (Set.of(404, 405, 412, 416).contains(refusal.statusCode())) {
      return new SourceChangedException(source.name());
    }
    if (Calls.code(refusal).equals("InvalidObjectState")) {
      return new SourceUnavailableException(
          "the object is archived. Restore it, then add it again", refusal);
    }
    if (UNREADABLE.matcher(Calls.code(refusal)).matches()) {
      return new SourceUnavailableException(
          "cannot be read: %s. Check its owner, its key and the bucket's policy, then add it again"
              .formatted(Calls.reason(refusal)),
          refusal);
    }
    return refusal;
  }

  /**
   * Has the bucket send its events to EventBridge, beside whatever notifications it has. S3 can
   * only replace them all, which is why a template cannot do this to a bucket that it does not own.
   */
  public void sendEvents() {
    String bucket = watched.bucket();
    GetBucketNotificationConfigurationResponse present =
        Calls.to(
            "read the notifications of " + bucket,
            () -> clients.s3().getBucketNotificationConfiguration(get -> get.bucket(bucket)));
    if (present.eventBridgeConfiguration() == null) {
      NotificationConfiguration all =
          NotificationConfiguration.builder()
              .topicConfigurations(present.topicConfigurations())
              .queueConfigurations(present.queueConfigurations())
              .lambdaFunctionConfigurations(present.lambdaFunctionConfigurations())
              .eventBridgeConfiguration(on -> {})
              .build();
      // Validation would send a test event to each of the other destinations.
      Calls.to(
          "turn on the events of " + bucket,
          () ->
              clients
                  .s3()
                  .putBucketNotificationConfiguration(
                      put ->
                          put.bucket(bucket)
                              .notificationConfiguration(all)
                              .skipDestinationValidation(true)));
    }
  }

  /** No read can have seen another version. */
  @Override
  public void checkUnchanged(Source source) {}
}
