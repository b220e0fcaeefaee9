package dev.reprise.aws;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/**
 * Writes an object of any length in bounded memory. Nothing shows until {@link #finish}; closing
 * without it leaves the key as it was.
 */
final class Upload extends OutputStream {
  private static final int FIRST_PART_BYTES = 8 << 20;

  /** An object has at most 10,000 parts, so they grow, to make room for the largest source. */
  private static final int PARTS_OF_ONE_SIZE = 800;

  /** Where an object goes, and what it is stored with. */
  record Destination(
      String bucket, String key, @Nullable String type, Map<String, String> metadata) {}

  private final S3Client s3;
  private final Destination to;
  private final ByteArrayOutputStream part = new ByteArrayOutputStream();
  private final List<CompletedPart> parts = new ArrayList<>();
  private @Nullable String id;

  Upload(S3Client s3, Destination to) {
    this.s3 = s3;
    this.to = to;
  }

  @Override
  public void write(int one) {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (part.size() >= partBytes(parts.size())) {
      sendPart();
    }
    part.write(bytes, offset, length);
  }

  static int partBytes(int partsBefore) {
    return FIRST_PART_BYTES * (1 + partsBefore / PARTS_OF_ONE_SIZE);
  }

  private void sendPart() {
    if (id == null) {
      id =
          s3.createMultipartUpload(
                  create ->
                      create
                          .bucket(to.bucket())
                          .key(to.key())
                          .contentType(to.type())
                          .metadata(to.metadata())
                          .checksumAlgorithm(ChecksumAlgorithm.CRC32))
              .uploadId();
    }
    int number = parts.size() + 1;
    var sent =
        s3.uploadPart(
            send ->
                send.bucket(to.bucket())
                    .key(to.key())
                    .uploadId(id)
                    .partNumber(number)
                    .checksumAlgorithm(ChecksumAlgorithm.CRC32),
            RequestBody.fromBytes(part.toByteArray()));
    parts.add(
        CompletedPart.builder()
            .partNumber(number)
            .eTag(sent.eTag())
            .checksumCRC32(sent.checksumCRC32())
            .build());
    part.reset();
  }

  /** Unless {@code replace} is set, S3 refuses with status 412 if the key holds an object. */
  void finish(boolean replace) {
    String absent = replace ? null : "*";
    if (id == null) {
      s3.putObject(
          put ->
              put.bucket(to.bucket())
                  .key(to.key())
                  .contentType(to.type())
                  .metadata(to.metadata())
                  .ifNoneMatch(absent),
          RequestBody.fromBytes(part.toByteArray()));
      return;
    }
    sendPart();
    s3.completeMultipartUpload(
        complete ->
            complete
                .bucket(to.bucket())
                .key(to.key())
                .uploadId(id)
                .ifNoneMatch(absent)
                .multipartUpload(all -> all.parts(parts)));
    id = null;
  }

  @Override
  public void close() {
    if (id != null) {
      s3.abortMultipartUpload(abort -> abort.bucket(to.bucket()).key(to.key()).uploadId(id));
      id = null;
    }
  }
}
