package dev.reprise.media;

import dev.reprise.core.port.SourceBytes;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tells from its last bytes whether a stream that has no index stops in the middle of a packet. */
final class LastPackets {
  private static final int LONGEST_OGG_PAGE_BYTES = 65_307;
  private static final int LONGEST_PROGRAM_PACKET_BYTES = 65_541;
  private static final int PROGRAM_PACKET_HEAD_BYTES = 6;
  private static final int FIRST_PROGRAM_STREAM = 0xbb;
  private static final int FLV_TAG_HEAD_BYTES = 11;

  /**
   * For each size of MPEG-TS packet, how far before its end it has its sync byte: plain, after a
   * four-byte time as from cameras, and before a checksum as on air.
   */
  private static final Map<Integer, Integer> SYNC_BACK_BY_STRIDE =
      Map.of(188, 188, 192, 188, 204, 204);

  private static final int TRANSPORT_SYNC = 0x47;
  private static final int SYNCS_AS_PROOF = 4;

  private LastPackets() {}

  /** A missing end-of-stream flag would prove less: a recorder may never write one. */
  static boolean isHalfAnOggPage(SourceBytes source) {
    String tail = tail(source, LONGEST_OGG_PAGE_BYTES);
    int page = tail.lastIndexOf("OggS");
    return page >= 0 && page + ChainLink.pageBytes(tail.substring(page)) > tail.length();
  }

  /** Whether the last packets are in step with each other, but not with the end. */
  static boolean isHalfATransportPacket(SourceBytes source) {
    Set<Integer> strides = SYNC_BACK_BY_STRIDE.keySet();
    String tail = tail(source, SYNCS_AS_PROOF * Collections.max(strides));
    return SYNC_BACK_BY_STRIDE.entrySet().stream()
            .noneMatch(whole -> hasSyncs(tail, whole.getValue(), whole.getKey()))
        && strides.stream()
            .anyMatch(
                stride ->
                    IntStream.rangeClosed(1, stride)
                        .anyMatch(back -> hasSyncs(tail, back, stride)));
  }

  /** Whether packets begin at a distance back from the end, and at each stride before that. */
  private static boolean hasSyncs(String tail, int back, int stride) {
    return IntStream.range(0, SYNCS_AS_PROOF)
        .map(packet -> tail.length() - back - packet * stride)
        .allMatch(at -> at >= 0 && tail.charAt(at) == TRANSPORT_SYNC);
  }

  /** Follows the lengths from the last pack header, since sound may hold a start code by chance. */
  static boolean isHalfAProgramPacket(SourceBytes source) {
    String tail = tail(source, LONGEST_PROGRAM_PACKET_BYTES);
    int pack = tail.lastIndexOf("\0\0\1\272");
    int at = pack < 0 ? -1 : tail.indexOf("\0\0\1", pack + 4);
    while (at >= 0
        && at + PROGRAM_PACKET_HEAD_BYTES <= tail.length()
        && tail.startsWith("\0\0\1", at)
        && tail.charAt(at + 3) >= FIRST_PROGRAM_STREAM) {
      at += PROGRAM_PACKET_HEAD_BYTES + (int) RawText.bigEndian(tail, at + 4, 2);
    }
    return at > tail.length();
  }

  /** A whole tag is followed by its own size. */
  static boolean isHalfAnFlvTag(SourceBytes source) {
    long size = RawText.bigEndian(tail(source, Integer.BYTES), 0, Integer.BYTES);
    long start = source.size() - Integer.BYTES - size;
    if (start < 0) {
      return true;
    }
    // Some writers leave the sizes zero, or the head out of them.
    return size > 0
        && LongStream.of(0, FLV_TAG_HEAD_BYTES)
            .noneMatch(
                uncounted ->
                    RawText.bigEndian(RawText.read(source, Math.max(0, start - uncounted), 4), 1, 3)
                            + FLV_TAG_HEAD_BYTES
                        == size + uncounted);
  }

  private static String tail(SourceBytes source, int bytes) {
    return RawText.read(source, Math.max(0, source.size() - bytes), bytes);
  }
}
