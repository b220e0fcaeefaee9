package dev.reprise.cli;

import dev.reprise.aws.Watched;
import dev.reprise.core.error.BadInputException;
import java.nio.file.Path;

/** From what users type to keys in a stack's bucket. */
final class StackKeys {
  private final Watched watched;

  StackKeys(Watched watched) {
    this.watched = watched;
  }

  String address() {
    return "s3://" + watched.bucket() + "/" + watched.prefix();
  }

  /** A key may be typed as an s3:// address, whole, or from the watched prefix on. */
  String typed(String typed) {
    String bucket = "s3://" + watched.bucket() + "/";
    if (typed.startsWith(bucket)) {
      return typed.substring(bucket.length());
    }
    if (typed.startsWith("s3://")) {
      throw new BadInputException("the stack watches only " + address() + ". Copy it there");
    }
    return typed.startsWith(watched.prefix()) ? typed : watched.prefix() + typed;
  }

  /** A file goes by its own name; one that was found in a folder, by its path from that folder. */
  String ofFile(String argument, String file) {
    return SourceNames.folder(argument)
        .filter(file::startsWith)
        .map(folder -> ofFolder(folder) + file.substring(folder.length()))
        .orElse(watched.prefix() + Path.of(file).getFileName());
  }

  String ofFolder(String folder) {
    Path name = Path.of(folder).getFileName();
    return watched.prefix() + (name == null ? "" : name + "/");
  }

  String watched(String key) {
    if (key.endsWith("/")) {
      throw new BadInputException(
          "this is a folder of the bucket. Give its objects' keys, or use `reprise backfill`");
    }
    if (!watched.includes(key)) {
      throw new BadInputException(
          "the stack watches only files in %s%s. Rename it, or deploy with other parameters"
              .formatted(
                  address(),
                  watched.suffixes().isEmpty() ? "" : " that end in " + watched.suffixes()));
    }
    return key;
  }
}
