package dev.reprise.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Digests;
import java.net.URI;
import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that clients give to what they send, which become paths and keys. */
final class UploadNames {
  private static final int MAX_BYTES = 700;
  private static final int MAX_PART_BYTES = 255;
  private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cc}\\p{Cs}\\\\]");

  private UploadNames() {}

  /** A file name, perhaps below folders, that cannot lead out of the folder that it is put in. */
  static String checked(String given) {
    String name = Normalizer.normalize(given, Normalizer.Form.NFC);
    List<String> parts = List.of(name.split("/", -1));
    if (FORBIDDEN.matcher(name).find()
        || parts.stream().anyMatch(Set.of("", ".", "..")::contains)) {
      throw new Refusal(
          400,
          "the name is not a file's. Give one such as talks/a.mp3, with no backslash, control character, \"..\" or leading slash");
    }
    if (bytes(name) > MAX_BYTES || parts.stream().anyMatch(part -> bytes(part) > MAX_PART_BYTES)) {
      throw new Refusal(
          400,
          "the name is too long. Keep it within %s bytes, and each part within %s"
              .formatted(MAX_BYTES, MAX_PART_BYTES));
    }
    return name;
  }

  /**
   * Many addresses end in the same word, and a query may hold a secret, so a digest stands for it.
   */
  static String of(URI url) {
    String file = url.getPath().substring(url.getPath().lastIndexOf('/') + 1);
    return checked(
        url.getHost()
            + "/"
            + Digests.id(url.toString()).substring(0, 8)
            + "/"
            + (file.isEmpty() ? "download" : file));
  }

  static String ofText(String text) {
    return "text-" + Digests.id(text).substring(0, 12) + ".txt";
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
