package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entry;

import dev.reprise.core.Limits;
import dev.reprise.core.port.SourceBytes;
import java.util.List;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVIndexEntry;
import org.bytedeco.ffmpeg.avformat.AVStream;

/** What a container's structure shows about its end. */
final class Tails {

  /** Far enough to hold a header's claim about the size. */
  private static final int HEAD_BYTES = 8192;

  /** How the id of an ASF's file properties begins. */
  private static final String ASF_PROPERTIES = "\241\334\253\214\107\251\317\021";

  private static final String ASF_HEADER = "\60\46\262\165\216\146\317\021";

  /** Room for metadata after the last packet. */
  private static final int FLV_SLACK_BYTES = 32 * 1024;

  /** At the top level of a file without fragments. */
  private static final int MOST_MP4_BOXES = 16;

  private final SourceBytes source;
  private final Container container;
  private boolean metShortRead;
  private boolean lastFrameIsHalf;
  private int lastFrameBytes;
  private long lastPacketEnd;

  Tails(SourceBytes source, Container container) {
    this.source = source;
    this.container = container;
  }

  /** Looks at each packet. A demuxer marks one as corrupt when the source ends inside it. */
  void see(Demuxer demuxer) {
    lastPacketEnd = Math.max(lastPacketEnd, demuxer.packet().pos() + demuxer.packet().size());
    metShortRead |= (demuxer.packet().flags() & AV_PKT_FLAG_CORRUPT) != 0 && demuxer.hasReadAll();
  }

  /** Looks at each audio packet. A bare stream has no structure but the lengths of its frames. */
  void hear(Demuxer demuxer, Sound sound) {
    AVPacket frame = demuxer.packet();
    lastFrameIsHalf =
        demuxer.hasReadAll()
            && switch (container) {
              case MP3 -> MpegAudio.isCutShort(frame.data().capacity(frame.size()).asByteBuffer());
              // These have one bit rate, and pad some frames with a word.
              case AC3, EAC3, DTS -> frame.size() < lastFrameBytes - Short.BYTES;
              case FLAC, LOAS, AMR -> sound.damaged();
              default -> false;
            };
    lastFrameBytes = frame.size();
  }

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

  /** Asked after the last packet, with the last marks. */
  boolean isCutOff(Demuxer demuxer, List<Mark> marks) {
    return switch (container) {
      case MP4 -> demuxer.streams().stream().anyMatch(stream -> endsBeyond(stream, source.size()));
      case WAV -> demuxer.riff().cutOff();
      case AVI -> metShortRead || demuxer.riff().cutOff();
      case OGG -> LastPackets.isHalfAnOggPage(source);
      case MATROSKA -> Ebml.endsWithinElement(source, marks.isEmpty() ? 0 : marks.get(0).base());
      case MPEGTS -> metShortRead || LastPackets.isHalfATransportPacket(source);
      case MPEG -> LastPackets.isHalfAProgramPacket(source);
      case FLV -> LastPackets.isHalfAnFlvTag(source);
      case ADTS -> metShortRead;
      case CAF, W64, ASF -> claimedBytes() > source.size() && claimedBytes() <= Limits.SOURCE_BYTES;
      default -> lastFrameIsHalf;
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

  /** Whether FFmpeg stopped before the end, as it does where a second such file was joined on. */
  boolean goesOnUnread() {
    return switch (container) {
      case AIFF -> source.size() - claimedBytes() > Riff.SLACK_BYTES;
      case ASF ->
          claimedBytes() > 0
              && RawText.read(source, claimedBytes(), ASF_HEADER.length()).equals(ASF_HEADER);
      case FLV -> lastPacketEnd > 0 && source.size() - lastPacketEnd > FLV_SLACK_BYTES;
      case MP4 -> hasSecondMp4();
      default -> false;
    };
  }

  private boolean hasSecondMp4() {
    long position = 0;
    for (int box = 0; box < MOST_MP4_BOXES && position >= 0 && position < source.size(); box++) {
      String head = RawText.read(source, position, 2 * Long.BYTES);
      // FFmpeg reads fragments from wherever they are.
      if (head.startsWith("moof", Integer.BYTES)) {
        return false;
      }
      if (position > 0 && head.startsWith("ftyp", Integer.BYTES)) {
        return true;
      }
      long size = RawText.bigEndian(head, 0, Integer.BYTES);
      position += size == 1 ? RawText.bigEndian(head, Long.BYTES, Long.BYTES) : size;
    }
    return false;
  }

  /** The size that the header gives. A writer that could not know it leaves zero, or all ones. */
  private long claimedBytes() {
    String head = RawText.read(source, 0, HEAD_BYTES);
    return switch (container) {
      case AIFF -> RawText.bigEndian(head, 4, Integer.BYTES);
      case CAF ->
          head.contains("data") ? RawText.bigEndian(head, head.indexOf("data") + 4, Long.BYTES) : 0;
      case W64 -> Long.reverseBytes(RawText.bigEndian(head, 16, Long.BYTES));
      case ASF ->
          head.contains(ASF_PROPERTIES)
              ? Long.reverseBytes(
                  RawText.bigEndian(head, head.indexOf(ASF_PROPERTIES) + 40, Long.BYTES))
              : 0;
      default -> 0;
    };
  }
}
