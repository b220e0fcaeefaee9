package dev.reprise.media;

import dev.reprise.core.port.SourceBytes;

/**
 * What the chunks of a WAV or AVI file say about its end.
 *
 * @param cutOff whether it claims more bytes than there are
 * @param outgrown whether sound goes on past the length in the header, as it does when a recorder
 *     dies between two updates of it, or the length has wrapped at 4 GiB
 * @param next where another WAV file has been joined on, or zero
 */
record Riff(boolean cutOff, boolean outgrown, long next) {
  static final Riff NONE = new Riff(false, false, 0);

  private static final int CHUNK_HEAD_BYTES = 8;
  private static final int FILE_HEAD_BYTES = 12;
  private static final int MOST_CHUNKS = 1000;

  /** Less than this after the sound is taken for padding, or a tag. */
  static final int SLACK_BYTES = 4096;

  /** Programs that write to a pipe cannot know the size, and claim about 2 or 4 GiB. */
  private static final long PLACEHOLDER_SIZE_MASK = 0x7FFF_0000L;

  static Riff at(SourceBytes source, long start) {
    String head = RawText.read(source, start, FILE_HEAD_BYTES);
    if (!head.startsWith("RIFF") || head.length() < FILE_HEAD_BYTES) {
      return NONE;
    }
    long claimed = size(head);
    // The claim should leave out the first eight bytes, but some writers count them.
    if (start + claimed > source.size()) {
      return new Riff((claimed & PLACEHOLDER_SIZE_MASK) != PLACEHOLDER_SIZE_MASK, false, 0);
    }
    long position = start + FILE_HEAD_BYTES;
    boolean afterSound = false;
    for (int chunks = 0; chunks < MOST_CHUNKS; chunks++) {
      String chunk = RawText.read(source, position, FILE_HEAD_BYTES);
      if (chunk.matches("(?s)RIFF....WAVE")) {
        return new Riff(false, false, position);
      }
      if (!chunk.matches("(?s)[ -~]{4}.{4,}") || position + size(chunk) > source.size()) {
        // Some writers leave out the padding, so a chunk may begin a byte early.
        boolean tagged =
            RawText.read(source, position - 1, 9).matches("(?si).?(ID3|LIST|APETAGEX).*");
        return new Riff(false, afterSound && !tagged && source.size() - position > SLACK_BYTES, 0);
      }
      afterSound = chunk.startsWith("data");
      position += CHUNK_HEAD_BYTES + size(chunk) + size(chunk) % 2;
    }
    return NONE;
  }

  private static long size(String chunk) {
    return Integer.toUnsignedLong(
        Integer.reverseBytes((int) RawText.bigEndian(chunk, 4, Integer.BYTES)));
  }
}
