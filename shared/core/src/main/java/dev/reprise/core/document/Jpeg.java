package dev.reprise.core.document;

import dev.reprise.core.output.Picture;
import java.util.Base64;

/** A stored picture: a poster or a thumbnail. */
public record Jpeg(int width, int height, String base64) {
  public static Jpeg of(Picture picture, byte[] encoded) {
    return new Jpeg(picture.width(), picture.height(), Base64.getEncoder().encodeToString(encoded));
  }

  public byte[] bytes() {
    return Base64.getDecoder().decode(base64);
  }
}
