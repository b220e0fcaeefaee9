package dev.reprise.media;

import dev.reprise.core.port.SourceBytes;

/**
 * The elements that Matroska and WebM are made of: an id, a size, and that many bytes (RFC 8794).
 */
final class Ebml {
  private static final int LONGEST_ID_BYTES = 4;
  private static final int LONGEST_SIZE_BYTES = 8;

  private Ebml() {}

  /** Walks from the element at a position to the end. Damage on the way proves no cut. */
  static boolean endsWithinElement(SourceBytes source, long from) {
    long position = from;
    while (position < source.size()) {
      String head = RawText.read(source, position, LONGEST_ID_BYTES + LONGEST_SIZE_BYTES);
      int idBytes = width(head.charAt(0));
      int sizeBytes = idBytes < head.length() ? width(head.charAt(idBytes)) : 1;
      if (idBytes > LONGEST_ID_BYTES || sizeBytes > LONGEST_SIZE_BYTES) {
        return false;
      }
      if (idBytes + sizeBytes > head.length()) {
        return true;
      }
      long unknown = (1L << (7 * sizeBytes)) - 1;
      long size = unknown & RawText.bigEndian(head, idBytes, sizeBytes);
      // A live recorder leaves the size of a cluster open, and its children follow.
      position += idBytes + sizeBytes + (size == unknown ? 0 : size);
    }
    return position > source.size();
  }

  /** A number's first byte has a leading zero for each byte that follows. */
  private static int width(char first) {
    return Integer.numberOfLeadingZeros(first) - (Integer.SIZE - Byte.SIZE) + 1;
  }
}
