package dev.reprise.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MPEG4;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BACKWARD;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entry_from_timestamp;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import dev.reprise.core.Times;
import dev.reprise.core.port.SourceBytes;
import java.util.Collections;
import java.util.List;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVIndexEntry;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVRational;

/**
 * The packets of the video track from a keyframe on, stamped in nanoseconds on the player's clock.
 */
final class VideoPackets implements AutoCloseable {
  /** An MP4's tables say when a keyframe is decoded. It is seldom shown later than by this. */
  private static final long USUAL_DELAY_NS = Times.SECOND_NS / 4;

  private static final int LONGEST_PLACEHOLDER_BYTES = 19;

  private final TrackReader reader;
  private final SeekIndex index;
  private final Container container;
  private final List<Long> keyframeTimes;
  private VideoClock clock = VideoClock.START;

  VideoPackets(SourceBytes source, Container container, SeekIndex index) {
    this.index = index;
    this.container = container;
    keyframeTimes = index.keyframes().stream().map(Keyframe::startNs).toList();
    reader = new TrackReader(source, container, index.video(), false, false);
  }

  /**
   * Xvid and DivX pack two frames into one packet, and leave a placeholder with the first's type.
   */
  static boolean isPlaceholder(AVPacket packet, AVStream stream) {
    return stream.codecpar().codec_id() == AV_CODEC_ID_MPEG4
        && packet.size() <= LONGEST_PLACEHOLDER_BYTES;
  }

  AVPacket packet() {
    return reader.demuxer().packet();
  }

  AVStream stream() {
    return reader.demuxer().format().streams(index.video());
  }

  /** An AVI stores only the order of decoding. */
  boolean lacksShowingTimes() {
    return container == Container.AVI;
  }

  /** Reads the last keyframe that is shown by a time, or else the first. False if there is none. */
  boolean startFor(long timeNs) {
    if (container == Container.MP4) {
      return startInTables(timeNs);
    }
    int number = keyframeFor(timeNs);
    if (number < 0) {
      clock = VideoClock.START;
      return stamped(reader.startAt(null, null));
    }
    Keyframe keyframe = index.keyframes().get(number);
    clock = new VideoClock(1, keyframe.offsetNs(), keyframe.startNs());
    // In MPEG, a keyframe's position may hold the end of the frame before, which would pass for it.
    int from = container.stamps == Container.Stamps.RESTARTING ? number - 1 : number;
    return stamped(
        reader.startAt(keyframe.mark(), from < 0 ? null : index.keyframes().get(from).mark()));
  }

  private boolean startInTables(long timeNs) {
    for (long backNs = 0; ; backNs = 2 * backNs + USUAL_DELAY_NS) {
      clock = VideoClock.START;
      boolean found = stamped(reader.startNear(timeNs - backNs + index.zeroNs()));
      if (backNs > timeNs
          || (found && packet().pts() <= timeNs && !isPlaceholder(packet(), stream()))) {
        return found;
      }
    }
  }

  /** Whether a keyframe lies between what has been read and a time, so that a seek saves work. */
  boolean canLeapTo(long timeNs) {
    if (container != Container.MP4) {
      int number = keyframeFor(timeNs);
      return number >= 0 && keyframeTimes.get(number) > clock.endNs();
    }
    AVRational base = stream().time_base();
    AVIndexEntry entry =
        avformat_index_get_entry_from_timestamp(
            stream(),
            Timestamps.fromNs(timeNs + index.zeroNs() - USUAL_DELAY_NS, base),
            AVSEEK_FLAG_BACKWARD);
    return entry != null && Timestamps.toNs(entry.timestamp(), base) > clock.endNs();
  }

  /** Its place in the index, or -1 if that has none. */
  private int keyframeFor(long timeNs) {
    int after =
        ~Collections.binarySearch(
            keyframeTimes, timeNs + index.zeroNs(), (each, wanted) -> each <= wanted ? -1 : 1);
    return keyframeTimes.isEmpty() ? -1 : Math.max(0, after - 1);
  }

  /** False at the end. */
  boolean next() {
    return stamped(reader.nextOfTrack());
  }

  /** Stamps the packet that was just read, if one was. */
  private boolean stamped(boolean wasRead) {
    if (!wasRead) {
      return false;
    }
    AVPacket packet = packet();
    AVRational base = stream().time_base();
    clock = clock.after(packet, base, container, index.frameNs());
    // The times that FFmpeg makes up in their place are guesses.
    packet.pts(lacksShowingTimes() ? AV_NOPTS_VALUE : playerNs(packet.pts(), base));
    packet.dts(playerNs(packet.dts(), base));
    return true;
  }

  private long playerNs(long stamp, AVRational base) {
    return stamp == AV_NOPTS_VALUE
        ? stamp
        : Timestamps.toNs(stamp, base) + clock.offsetNs() - index.zeroNs();
  }

  @Override
  public void close() {
    reader.close();
  }
}
