package dev.reprise.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.core.error.SourceChangedException;
import dev.reprise.core.port.Bucket;
import dev.reprise.core.port.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

class S3BucketTest {
  @TempDir Path folder;

  private final S3Client s3 = Emulator.clients().s3();
  private final Watched watched = new Watched(Emulator.newBucket(true), "in/", ".mp3,.Wav");
  private final S3Bucket bucket = new S3Bucket(Emulator.clients(), watched);

  private Source put(String key, String text) {
    s3.putObject(to -> to.bucket(watched.bucket()).key(key), RequestBody.fromString(text));
    return bucket.current(key).orElseThrow();
  }

  private byte[] read(Source source, long from) {
    ByteBuffer bytes = ByteBuffer.allocate((int) (source.size() - from));
    bucket.open(source).read(from, bytes);
    return bytes.array();
  }

  @Test
  void readsThePinnedVersionUntilItIsDeletedForGood() {
    Source first = put("in/a.mp3", "first");
    put("in/a.mp3", "second");
    s3.deleteObject(delete -> delete.bucket(watched.bucket()).key("in/a.mp3"));

    assertThat(bucket.current("in/a.mp3")).isEmpty();
    assertThat(bucket.exists(first)).isTrue();
    assertThat(read(first, 2)).asString(UTF_8).isEqualTo("rst");

    s3.deleteObject(
        delete -> delete.bucket(watched.bucket()).key("in/a.mp3").versionId(first.version()));
    assertThat(bucket.exists(first)).isFalse();
    assertThatThrownBy(() -> read(first, 0)).isInstanceOf(SourceChangedException.class);
  }

  @Test
  void aNullVersionIsPinnedByItsTag() {
    Emulator.setVersioning(watched.bucket(), "Suspended");
    Source first = put("in/a.mp3", "first");
    assertThat(first.version()).isEqualTo("null");
    assertThat(read(first, 0)).asString(UTF_8).isEqualTo("first");

    put("in/a.mp3", "other");
    assertThat(bucket.exists(first)).isFalse();
    assertThatThrownBy(() -> read(first, 0)).isInstanceOf(SourceChangedException.class);
  }

  @Test
  void listsTheLatestVersionsOfWatchedKeys() {
    List.of("in/b.MP3", "in/gone.mp3", "in/notes.pdf", "in/x.mp3/", "out/c.mp3")
        .forEach(key -> put(key, "old"));
    s3.deleteObject(delete -> delete.bucket(watched.bucket()).key("in/gone.mp3"));
    List<Source> wanted = List.of(put("in/a b+c.wav", "a"), put("in/b.MP3", "newer"));

    Bucket.Page page = bucket.list(null);

    assertThat(page.entries())
        .map(entry -> new Source(entry.name(), entry.size(), entry.version(), entry.tag()))
        .isEqualTo(wanted);
    assertThat(page.next()).isNull();
  }

  @Test
  void turningOnEventsKeepsTheOtherNotifications() {
    String arn = Emulator.arn(Emulator.newQueue());
    s3.putBucketNotificationConfiguration(
        put ->
            put.bucket(watched.bucket())
                .notificationConfiguration(
                    all ->
                        all.queueConfigurations(
                            one ->
                                one.id("theirs")
                                    .queueArn(arn)
                                    .eventsWithStrings("s3:ObjectCreated:*"))));

    bucket.sendEvents();

    var now = s3.getBucketNotificationConfiguration(get -> get.bucket(watched.bucket()));
    assertThat(now.queueConfigurations()).extracting(one -> one.queueArn()).containsExactly(arn);
  }

  @Test
  void aLargeFileIsUploadedOnceAndNeverOverAnother() throws IOException {
    byte[] bytes = new byte[9 << 20];
    new Random(1).nextBytes(bytes);
    Path large = Files.write(folder.resolve("large"), bytes);
    Path other = Files.writeString(folder.resolve("other"), "other");
    FileUploads uploads = new FileUploads(Emulator.clients(), watched);

    uploads.upload(large, "in/a.mp3", Map.of("reprise-only", "speech"), false);
    Source uploaded = bucket.current("in/a.mp3").orElseThrow();
    assertThat(uploaded.tag()).as("of two parts").endsWith("-2");
    assertThat(uploaded.metadata()).containsEntry("reprise-only", "speech");
    assertThat(Arrays.mismatch(read(uploaded, 0), bytes)).isEqualTo(-1);

    uploads.upload(large, "in/a.mp3", Map.of(), false);
    assertThatThrownBy(() -> uploads.upload(other, "in/a.mp3", Map.of(), false))
        .hasMessageContaining("holds another file");
    assertThat(bucket.current("in/a.mp3")).contains(uploaded);

    uploads.upload(other, "in/a.mp3", Map.of(), true);
    assertThat(bucket.current("in/a.mp3").orElseThrow().size()).isEqualTo(5);
  }
}
