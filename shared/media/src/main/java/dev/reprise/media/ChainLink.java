package dev.reprise.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reprise.core.port.SourceBytes;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An Ogg or FLAC source that seems to end where the next link of a chain begins. Each link has
 * headers of its own, which FFmpeg passes over when it seeks, and refuses when they change the
 * format.
 */
final class ChainLink implements SourceBytes {
  /** A page that begins a stream: capture pattern, version, flags, and a zero granule position. */
  private static final String FIRST_PAGE = "OggS\0\2\0\0\0\0\0\0\0\0";

  /** The marker, and the head of the block of 34 bytes that must follow it. */
  private static final String FLAC_OPENING = "fLaC\0\0\0\42";

  private static final int ID3_HEAD_BYTES = 10;
  private static final int SEGMENT_COUNT_OFFSET = 26;
  private static final int MOST_SEGMENTS = 255;

  private final SourceBytes source;
  private final String opening;
  private final long bodyStart;
  private long stoppedAt;

  private ChainLink(SourceBytes source, String opening, long bodyStart) {
    this.source = source;
    this.opening = opening;
    this.bodyStart = bodyStart;
  }

  /** Null for a container that has no such links. */
  static @Nullable ChainLink at(SourceBytes source, Container container, long start) {
    return switch (container) {
      case OGG -> new ChainLink(source, FIRST_PAGE, afterFirstPages(source, start));
      case FLAC -> new ChainLink(source, FLAC_OPENING, afterTags(source, start) + 1);
      default -> null;
    };
  }

  /** Some programs put ID3 tags before a FLAC. A tag's length has seven bits in each byte. */
  private static long afterTags(SourceBytes source, long start) {
    long position = start;
    while (true) {
      String head = RawText.read(source, position, ID3_HEAD_BYTES);
      if (!head.startsWith("ID3")) {
        return position;
      }
      position += ID3_HEAD_BYTES + head.chars().skip(6).reduce(0, (high, low) -> (high << 7) | low);
    }
  }

  /** Where the next link begins, if the last read stopped there; otherwise zero. */
  long stoppedAt() {
    return stoppedAt;
  }

  @Override
  public int read(long position, ByteBuffer into) {
    // A little more than was asked for, to see a page header that straddles the end.
    String bytes = RawText.read(source, position, into.remaining() + opening.length());
    int next = bytes.indexOf(opening, (int) Math.max(0, bodyStart - position));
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
      String page = RawText.read(source, position, SEGMENT_COUNT_OFFSET + 1 + MOST_SEGMENTS);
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
