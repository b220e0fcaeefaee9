package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entry;

import dev.reprise.core.port.SourceBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.ffmpeg.avformat.AVIndexEntry;
import org.bytedeco.ffmpeg.avformat.AVStream;

/** What a container's structure shows about its end. */
final class Tails {
  private static final int LONGEST_OGG_PAGE_BYTES = 65_307;

  /** Programs that write to a pipe cannot know the size, and claim about 2 or 4 GiB. */
  private static final long PLACEHOLDER_SIZE_MASK = 0x7FFF_0000L;

  private Tails() {}

  /**
   * Goes to the last keyframe of an MP4 that is really in the file and is not its last frame, so
   * that reading on shows both where the video ends and whether it moves.
   */
  static void seekLastKeyframes(Demuxer demuxer, int video, long size) {
    demuxer.keepOnly(video);
    // A fragmented file's index grows as fragments are visited.
    demuxer.seekTime(video, Long.MAX_VALUE / 4);
    AVStream stream = demuxer.format().streams(video);
    int framesAfter = 0;
    for (int i = avformat_index_get_entries_count(stream) - 1; i >= 0; i--) {
      AVIndexEntry entry = avformat_index_get_entry(stream, i);
      boolean shown =
          entry.pos() + entry.size() <= size
              && (entry.flags() & AVIndexEntry.AVINDEX_DISCARD_FRAME) == 0;
      if (i == 0
          || (shown && framesAfter > 0 && (entry.flags() & AVIndexEntry.AVINDEX_KEYFRAME) != 0)) {
        demuxer.seekTime(video, entry.timestamp());
        return;
      }
      framesAfter += shown ? 1 : 0;
    }
  }

  static boolean isCutOff(SourceBytes source, Container container, Demuxer demuxer) {
    return switch (container) {
      case MP4 -> demuxer.streams().stream().anyMatch(stream -> endsBeyond(stream, source.size()));
      case WAV, AVI -> riffEndsBeyond(source);
      case OGG -> endsWithinOggPage(source);
      default -> false;
    };
  }

  private static boolean endsBeyond(AVStream stream, long size) {
    int count = avformat_index_get_entries_count(stream);
    if (count == 0) {
      return false;
    }
    AVIndexEntry last = avformat_index_get_entry(stream, count - 1);
    return last.pos() + last.size() > size;
  }

  private static boolean riffEndsBeyond(SourceBytes source) {
    ByteBuffer head = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
    source.read(0, head);
    long claimed = Integer.toUnsignedLong(head.getInt(4));
    // The claim should leave out these eight bytes, but some writers count them.
    return claimed > source.size() && (claimed & PLACEHOLDER_SIZE_MASK) != PLACEHOLDER_SIZE_MASK;
  }

  /** A missing end-of-stream flag would prove less: a recorder may never write one. */
  private static boolean endsWithinOggPage(SourceBytes source) {
    long from = Math.max(0, source.size() - LONGEST_OGG_PAGE_BYTES);
    String tail = Sniffer.text(source, from, LONGEST_OGG_PAGE_BYTES);
    int page = tail.lastIndexOf("OggS");
    return page >= 0 && page + OggLink.pageBytes(tail.substring(page)) > tail.length();
  }
}
