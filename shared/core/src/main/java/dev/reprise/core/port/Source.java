package dev.reprise.core.port;

import dev.reprise.core.Digests;
import java.util.Map;

/**
 * One immutable version of a user's file.
 *
 * @param version an S3 version id, or a local file's change time
 * @param tag an S3 ETag, or a local file's modification time
 * @param metadata what the user stored with an S3 object
 */
public record Source(
    String name, long size, String version, String tag, Map<String, String> metadata) {
  public Source(String name, long size, String version, String tag) {
    this(name, size, version, tag, Map.of());
  }

  /** The last part of its name. A URL's query is no part of that. */
  public String fileName() {
    String path = name.replaceFirst("(?is)^(https?://[^?#]*).*", "$1");
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The same, without its extension. */
  public String stem() {
    return fileName().replaceFirst("(?<=.)\\.\\w{1,8}$", "");
  }

  public String id() {
    return Digests.id(this);
  }
}
