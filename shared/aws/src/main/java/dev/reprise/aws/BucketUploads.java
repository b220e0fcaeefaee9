package dev.reprise.aws;

import dev.reprise.core.error.RefusedException;
import dev.reprise.core.port.Source;
import dev.reprise.core.port.SourceBytes;
import dev.reprise.core.port.Uploads;
import dev.reprise.core.recipe.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.presigner.model.PresignedPutObjectRequest;

/** Uploads, as objects in one folder of the media bucket. */
public final class BucketUploads implements Uploads {
  private static final Duration SIGNED_FOR = Duration.ofMinutes(15);
  private static final int COMPARED_BYTES = 1 << 20;

  private final Clients clients;
  private final Watched watched;
  private final S3Bucket bucket;

  BucketUploads(Clients clients, Watched watched) {
    this.clients = clients;
    this.watched = watched;
    bucket = new S3Bucket(clients, watched);
  }

  @Override
  public String sourceName(String upload) {
    String key = watched.prefix() + FOLDER + upload;
    if (!watched.includes(key)) {
      throw new RefusedException(
          "the stack takes only names that end in " + watched.suffixes() + ". Choose another");
    }
    return key;
  }

  @Override
  public boolean store(String key, InputStream bytes, Request request, boolean replace)
      throws IOException {
    Source there = replace ? null : bucket.current(key).orElse(null);
    if (there != null) {
      return holds(there, bytes);
    }
    try (Upload upload =
        new Upload(
            clients.s3(),
            new Upload.Destination(watched.bucket(), key, null, request.asMetadata()))) {
      bytes.transferTo(upload);
      upload.finish(replace);
      return true;
    } catch (SdkException e) {
      if (e instanceof S3Exception refusal && refusal.statusCode() == 412) {
        return false;
      }
      throw Calls.outage("upload " + key, e);
    }
  }

  private boolean holds(Source source, InputStream bytes) throws IOException {
    try (SourceBytes stored = bucket.open(source)) {
      for (long at = 0; at < source.size(); at += COMPARED_BYTES) {
        ByteBuffer block = ByteBuffer.allocate(COMPARED_BYTES);
        byte[] given = bytes.readNBytes(stored.read(at, block));
        if (!block.flip().equals(ByteBuffer.wrap(given))) {
          return false;
        }
      }
      return bytes.read() < 0;
    }
  }

  @Override
  public Optional<Direct> direct(String key, Request request, boolean replace) {
    PresignedPutObjectRequest signed =
        clients
            .presigner()
            .presignPutObject(
                sign ->
                    sign.signatureDuration(SIGNED_FOR)
                        .putObjectRequest(
                            put ->
                                put.bucket(watched.bucket())
                                    .key(key)
                                    .metadata(request.asMetadata())
                                    .ifNoneMatch(replace ? null : "*")));
    Map<String, String> headers = new HashMap<>();
    signed.signedHeaders().forEach((name, values) -> headers.put(name, String.join(",", values)));
    headers.remove("host");
    return Optional.of(new Direct(signed.url().toString(), headers));
  }
}
