package dev.reprise.core.state;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** Names an immutable body. The key ends in the SHA-256 of the stored bytes. */
public record Ref(@JsonValue String key) {
  private static final String SUFFIX = ".json.gz";
  private static final int DIGEST_CHARS = 64;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Ref {}

  /** The folder that holds all that a document owns. */
  public static String folder(String document) {
    return "documents/" + document + "/";
  }

  /** A body of a run; {@code path} is the run's token, a slash, and what the body is. */
  static Ref of(String document, String path, String digest) {
    return new Ref(folder(document) + path + "-" + digest + SUFFIX);
  }

  public String digest() {
    int end = key.length() - SUFFIX.length();
    return key.substring(end - DIGEST_CHARS, end);
  }

  /** The token of the run that wrote it. */
  public String token() {
    return key.split("/", -1)[2];
  }
}
