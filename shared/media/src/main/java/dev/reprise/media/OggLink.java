package dev.reprise.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reprise.core.port.SourceBytes;
import java.nio.ByteBuffer;

/**
 * An Ogg source that seems to end where the next link of a chain begins. Each link has headers of
 * its own, which FFmpeg passes over when it seeks, and refuses when they change the format.
 */
final class OggLink implements SourceBytes {
  /** A page that begins a stream: capture pattern, version, flags, and a zero granule position. */
  private static final String FIRST_PAGE = "OggS\0\2\0\0\0\0\0\0\0\0";

  private static final int SEGMENT_COUNT_OFFSET = 26;
  private static final int MOST_SEGMENTS = 255;

  private final SourceBytes source;
  private final long bodyStart;
  private long stoppedAt;

  OggLink(SourceBytes source, long start) {
    this.source = source;
    bodyStart = afterFirstPages(source, start);
  }

  /** Where the next link begins, if the last read stopped there; otherwise zero. */
  long stoppedAt() {
    return stoppedAt;
  }

  @Override
  public int read(long position, ByteBuffer into) {
    // A little more than was asked for, to see a page header that straddles the end.
    String bytes = Sniffer.text(source, position, into.remaining() + FIRST_PAGE.length());
    int next = bytes.indexOf(FIRST_PAGE, (int) Math.max(0, bodyStart - position));
    stoppedAt = next == 0 ? position : 0;
    int count = Math.min(into.remaining(), next < 0 ? bytes.length() : next);
    into.put(bytes.getBytes(ISO_8859_1), 0, count);
    return count;
  }

  @Override
  public long size() {
    return source.size();
  }

  @Override
  public void close() {}

  /** A link opens with one such page for each of its streams. */
  private static long afterFirstPages(SourceBytes source, long start) {
    long position = start;
    while (true) {
      String page = Sniffer.text(source, position, SEGMENT_COUNT_OFFSET + 1 + MOST_SEGMENTS);
      if (!page.startsWith(FIRST_PAGE)) {
        return position;
      }
      position += pageBytes(page);
    }
  }

  /** The least length of the page that begins with these bytes; exact if they hold its header. */
  static int pageBytes(String page) {
    int segments = page.length() > SEGMENT_COUNT_OFFSET ? page.charAt(SEGMENT_COUNT_OFFSET) : 0;
    int tableOffset = SEGMENT_COUNT_OFFSET + 1;
    return tableOffset + segments + page.chars().skip(tableOffset).limit(segments).sum();
  }
}
