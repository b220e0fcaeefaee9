package dev.reprise.core.text;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Notepad's "Unicode", and what PowerShell's {@code >} writes. Its byte-order mark tells it. */
public final class Utf16 {
  /** A text source's format. Its spans count the bytes of the same text in UTF-8. */
  public static final String FORMAT = "utf-16";

  private Utf16() {}

  public static boolean isMarked(byte[] head) {
    char mark = head.length < 2 ? 0 : ByteBuffer.wrap(head).getChar();
    return mark == 0xfeff || mark == 0xfffe;
  }

  /** Bytes without the mark are left as they are. */
  public static byte[] toUtf8(byte[] file) {
    return isMarked(file)
        ? new String(file, StandardCharsets.UTF_16).getBytes(StandardCharsets.UTF_8)
        : file;
  }
}
