package dev.reprise.aws;

import dev.reprise.core.port.Sources;
import dev.reprise.core.testing.SourcesContract;
import software.amazon.awssdk.core.sync.RequestBody;

class UnversionedBucketTest extends SourcesContract {
  private final String bucket = Emulator.newBucket(false);

  @Override
  protected Sources sources() {
    return new S3Bucket(Emulator.clients(), new Watched(bucket, "", ""));
  }

  @Override
  protected String write(byte[] bytes) {
    Emulator.clients()
        .s3()
        .putObject(put -> put.bucket(bucket).key("file"), RequestBody.fromBytes(bytes));
    return "file";
  }
}
