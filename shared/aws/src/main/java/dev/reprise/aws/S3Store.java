package dev.reprise.aws;

import dev.reprise.core.Span;
import dev.reprise.core.error.OutageException;
import dev.reprise.core.port.ObjectStore;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.DeleteObjectsRequest;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The object store, in the state bucket. */
public final class S3Store implements ObjectStore {
  /** The most that one request may list or delete. */
  private static final int PAGE = 1000;

  private static final int RANGE_BEYOND_END = 416;

  private final Clients clients;
  private final String bucket;

  public S3Store(Clients clients, String bucket) {
    this.clients = clients;
    this.bucket = bucket;
  }

  @Override
  public Optional<byte[]> get(String key) {
    return read(key, null);
  }

  @Override
  public Optional<byte[]> get(String key, Span range) {
    return read(key, "bytes=" + range.start() + "-" + (range.end() - 1));
  }

  private Optional<byte[]> read(String key, @Nullable String range) {
    return Calls.to(
        "read " + key,
        () -> {
          try {
            return Optional.of(
                clients
                    .s3()
                    .getObjectAsBytes(get -> get.bucket(bucket).key(key).range(range))
                    .asByteArrayUnsafe());
          } catch (NoSuchKeyException e) {
            return Optional.empty();
          } catch (S3Exception e) {
            if (e.statusCode() != RANGE_BEYOND_END) {
              throw e;
            }
            return Optional.of(new byte[0]);
          }
        });
  }

  @Override
  public void putIfAbsent(String key, byte[] bytes) {
    Calls.to("write " + key, () -> putIfAbsent(key, RequestBody.fromBytes(bytes)));
  }

  /** S3 answers 409 while another write to the key is under way, which may yet fail. */
  private boolean putIfAbsent(String key, RequestBody body) {
    return Contention.retry(
        () -> {
          try {
            clients.s3().putObject(put -> put.bucket(bucket).key(key).ifNoneMatch("*"), body);
            return Optional.of(true);
          } catch (S3Exception e) {
            return switch (e.statusCode()) {
              case 412 -> Optional.of(false);
              case 409 -> Optional.empty();
              default -> throw e;
            };
          }
        });
  }

  @Override
  public List<String> list(String prefix, @Nullable String after, int limit) {
    return Calls.to(
        "list " + prefix,
        () ->
            clients
                .s3()
                .listObjectsV2Paginator(
                    list ->
                        list.bucket(bucket)
                            .prefix(prefix)
                            .startAfter(after)
                            .maxKeys(Math.min(limit, PAGE)))
                .stream()
                .flatMap(page -> page.contents().stream())
                .limit(limit)
                .map(S3Object::key)
                .toList());
  }

  @Override
  public void delete(List<String> keys) {
    for (int from = 0; from < keys.size(); from += PAGE) {
      List<ObjectIdentifier> page =
          keys.subList(from, Math.min(keys.size(), from + PAGE)).stream()
              .map(key -> ObjectIdentifier.builder().key(key).build())
              .toList();
      DeleteObjectsRequest request =
          DeleteObjectsRequest.builder()
              .bucket(bucket)
              .delete(delete -> delete.objects(page).quiet(true))
              .build();
      List<S3Error> errors =
          Calls.to("delete from " + bucket, () -> clients.s3().deleteObjects(request)).errors();
      if (!errors.isEmpty()) {
        throw new OutageException(
            "cannot delete %s: %s. Check the permissions, then try again"
                .formatted(errors.get(0).key(), errors.get(0).code()));
      }
    }
  }
}
