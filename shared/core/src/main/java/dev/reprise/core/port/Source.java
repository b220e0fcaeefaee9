package dev.reprise.core.port;

import dev.reprise.core.Digests;

/**
 * One immutable version of a user's file.
 *
 * @param version an S3 version id, or a local file's change time
 * @param tag an S3 ETag, or a local file's modification time
 */
public record Source(String name, long size, String version, String tag) {
  public String id() {
    return Digests.id(this);
  }
}
