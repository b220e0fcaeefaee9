package dev.reprise.core.text;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/**
 * Text as people save it: in UTF-8, or in the UTF-16 of Notepad and PowerShell, which is marked.
 */
public final class SavedText {
  /** A text source's format. Its spans count the bytes of the same text in UTF-8. */
  public static final String UTF_16_FORMAT = "utf-16";

  private SavedText() {}

  public static boolean isUtf16(byte[] head) {
    char mark = head.length < 2 ? 0 : ByteBuffer.wrap(head).getChar();
    return mark == 0xfeff || mark == 0xfffe;
  }

  /**
   * A file that a person typed, without the no-break spaces that come of copying from a web page.
   */
  public static String typed(byte[] file) throws CharacterCodingException {
    return StandardCharsets.UTF_8
        .newDecoder()
        .decode(ByteBuffer.wrap(toUtf8(file)))
        .toString()
        .replace('\u00a0', ' ');
  }

  /** Bytes that are not UTF-16 are left as they are. */
  public static byte[] toUtf8(byte[] file) {
    return isUtf16(file)
        ? new String(file, StandardCharsets.UTF_16).getBytes(StandardCharsets.UTF_8)
        : file;
  }

  /** Without its byte-order mark and its Windows line ends. */
  public static String plain(String saved) {
    return saved.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
  }
}
