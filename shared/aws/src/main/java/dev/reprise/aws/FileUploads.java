package dev.reprise.aws;

import dev.reprise.core.Digests;
import dev.reprise.core.Limits;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.SourceUnavailableException;
import dev.reprise.core.port.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Puts local files into the media bucket, and never over another file unless told to. */
public final class FileUploads {
  /** Shows that a key holds this very file. An ETag cannot: it depends on parts and encryption. */
  private static final String DIGEST = "reprise-sha256";

  private final Clients clients;
  private final Watched watched;

  public FileUploads(Clients clients, Watched watched) {
    this.clients = clients;
    this.watched = watched;
  }

  /** Does nothing if the key holds the file already. */
  public void upload(Path file, String key, Map<String, String> metadata, boolean replace) {
    Limits.checkSize(file.toFile().length());
    Source there = new S3Bucket(clients, watched).current(key).orElse(null);
    try {
      String digest = digest(file);
      if (there != null && digest.equals(there.metadata().get(DIGEST))) {
        return;
      }
      if (there != null && !replace) {
        throw taken(key);
      }
      Map<String, String> all = new HashMap<>(metadata);
      all.put(DIGEST, digest);
      try (Upload upload =
          new Upload(clients.s3(), new Upload.Destination(watched.bucket(), key, null, all))) {
        Files.copy(file, upload);
        upload.finish(replace);
      }
    } catch (SdkException e) {
      throw e instanceof S3Exception refusal && refusal.statusCode() == 412
          ? taken(key)
          : Calls.outage("upload " + key, e);
    } catch (IOException e) {
      throw new SourceUnavailableException(
          "cannot be read: " + Reasons.of(e) + ". Check its path and permissions", e);
    }
  }

  private static String digest(Path file) throws IOException {
    MessageDigest digest = Digests.sha256();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return Digests.hex(digest);
  }

  private BadInputException taken(String key) {
    return new BadInputException(
        "s3://%s/%s holds another file. Rename this one, or give --replace"
            .formatted(watched.bucket(), key));
  }
}
