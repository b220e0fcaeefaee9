package dev.reprise.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.core.Limits;
import dev.reprise.core.error.BadInputException;
import dev.reprise.core.port.Source;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/** Tells texts from media by their first bytes, so that no decoder ever sees a playlist. */
public final class TextSources {
  public static final int HEAD_BYTES = 64 * 1024;

  static final String NOT_UTF_8 = "the text is not UTF-8. Save it as UTF-8 and add it again";

  /** Each worker converts all of it. */
  private static final int MOST_UTF_16_BYTES = 16 << 20;

  private static final Pattern MEDIA_NAME =
      Pattern.compile(
          "(?is).*\\.(wav|mp[234]|m4[abv]|aac|flac|og[agv]|opus|wm[av]|aiff?|amr|mov|mk[av]|webm|avi"
              + "|3gp|mpe?g|jpe?g|png|webp|heic|gif|tiff?)");

  private TextSources() {}

  /**
   * Whether a source with these first bytes is a text.
   *
   * @throws BadInputException if it is a text that cannot be taken
   */
  public static boolean isText(Source source, byte[] head) {
    boolean mediaName = MEDIA_NAME.matcher(source.name()).matches();
    if (!mediaName && SavedText.isUtf16(head)) {
      checkUtf16(source, head);
      return true;
    }
    if (hasControls(head)) {
      return false;
    }
    if (mediaName) {
      // Most often an error page that was saved in place of a download.
      throw new BadInputException(
          "the file holds text, not the media that its name promises. Fetch it again, or rename it"
              + " to .txt to add it as a text");
    }
    boolean whole = head.length == source.size();
    if (UTF_8
        .newDecoder()
        .decode(ByteBuffer.wrap(head), CharBuffer.allocate(head.length), whole)
        .isError()) {
      throw new BadInputException(NOT_UTF_8);
    }
    if (source.size() > Limits.TEXT_BYTES) {
      throw new BadInputException(
          "the text is larger than %s MiB. Split it into smaller files"
              .formatted(Limits.TEXT_BYTES >> 20));
    }
    return true;
  }

  private static void checkUtf16(Source source, byte[] head) {
    // UTF-32 begins with the same mark.
    if (hasControls(SavedText.toUtf8(head))) {
      throw new BadInputException(NOT_UTF_8);
    }
    if (source.size() > MOST_UTF_16_BYTES) {
      throw new BadInputException(
          "the text is UTF-16, and larger than %s MiB. Save it as UTF-8 and add it again"
              .formatted(MOST_UTF_16_BYTES >> 20));
    }
  }

  private static boolean hasControls(byte[] text) {
    for (byte b : text) {
      if (b >= 0 && b < ' ' && "\t\n\r\f\033\032".indexOf(b) < 0) {
        return true;
      }
    }
    return false;
  }
}
